import { keyOf } from '../../table/text';

/** Finds pipes by id: as written if that matches, or else whatever the case and leading zeros. */
export class IdIndex {
  private readonly exact = new Map<string, number[]>();
  private normalised?: Map<string, number[]>;

  constructor(ids: readonly string[]) {
    ids.forEach((id, pipe) => {
      const earlier = this.exact.get(id);
      if (earlier) earlier.push(pipe);
      else this.exact.set(id, [pipe]);
    });
  }

  /** The pipes with this id. There are several only where a pipe was relaid under its old id. */
  find(label: string): number[] {
    const found = this.exact.get(label);
    if (found) return found;
    this.normalised ??= this.normalise();
    return this.normalised.get(keyOf(label)) ?? [];
  }

  private normalise(): Map<string, number[]> {
    const normalised = new Map<string, number[]>();
    for (const [id, pipes] of this.exact) {
      const key = keyOf(id);
      // "7" could be either of "07" and "007", so it finds neither.
      normalised.set(key, normalised.has(key) ? [] : pipes);
    }
    return normalised;
  }
}
