import type { MenuItemConstructorOptions } from 'electron';
import { t } from '../core/wording/translate';
import type { MenuCommand } from './api/events';

/** @param screens Their labels, in the order of the window's rail. */

export function menuTemplate(screens: string[], send: (command: MenuCommand) => void): MenuItemConstructorOptions[] {
  const mac = process.platform === 'darwin';
  const named = (label: string, item: MenuItemConstructorOptions) => ({ ...item, label });
  const command = (label: string, key: string, name: MenuCommand) =>
    named(label, { accelerator: `CmdOrCtrl+${key}`, click: () => send(name) });
  const separator = { type: 'separator' } as const;
  return [
    ...(mac ? [{ role: 'appMenu' } as const] : []),
    named(t`File`, {
      submenu: [
        command(t`Projects`, 'O', 'home'),
        command(t`Add files`, 'I', 'add-files'),
        command(t`Save as a file`, 'S', 'save-file'),
        separator,
        named(t`Close`, { role: mac ? 'close' : 'quit' }),
      ],
    }),
    named(t`Edit`, { role: 'editMenu' }),
    named(t`View`, {
      submenu: [
        ...screens.map((label, at) => command(label, String(at + 1), `screen-${at}`)),
        separator,
        named(t`Actual size`, { role: 'resetZoom' }),
        named(t`Zoom in`, { role: 'zoomIn' }),
        named(t`Zoom out`, { role: 'zoomOut' }),
        named(t`Full screen`, { role: 'togglefullscreen' }),
      ],
    }),
    named(t`Window`, { role: 'windowMenu' }),
  ];
}
