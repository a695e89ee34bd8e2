import type { Progress } from '../../core/runner';
import type { Locale } from '../../core/wording/locale';
import type { Message } from '../../core/wording/message';

export interface RunningJob {
  id: string;
  project: string;
  name: string;
  title: Message;
}

export type MenuCommand = 'home' | 'add-files' | 'save-file' | `screen-${number}`;

export type AppEvent =
  | { type: 'jobs'; jobs: RunningJob[] }
  | { type: 'progress'; job: string; progress: Progress }
  | { type: 'changed'; project: string }
  | { type: 'menu'; command: MenuCommand }
  | { type: 'open'; project: string }
  | { type: 'screens'; labels: string[] }
  | { type: 'locale'; locale: Locale };

/** The one stream from the main process to each window: an event a line, as JSON. */
export class EventHub {
  private readonly listeners = new Set<(event: AppEvent) => void>();

  listen(listener: (event: AppEvent) => void): void {
    this.listeners.add(listener);
  }

  publish(event: AppEvent): void {
    for (const listener of this.listeners) listener(event);
  }

  stream(first: AppEvent): ReadableStream<Uint8Array> {
    let listener: (event: AppEvent) => void;
    return new ReadableStream({
      start: (controller) => {
        listener = (event) => {
          // Electron does not always tell us when a window has gone, so a stream that nobody reads must not grow.
          if ((controller.desiredSize ?? 0) > -10_000)
            return controller.enqueue(new TextEncoder().encode(`${JSON.stringify(event)}\n`));
          this.listeners.delete(listener);
          controller.close();
        };
        this.listeners.add(listener);
        listener(first);
      },
      cancel: () => {
        this.listeners.delete(listener);
      },
    });
  }
}
