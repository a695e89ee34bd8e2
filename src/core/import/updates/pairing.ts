/** Pairs the rows that are already held with those of a newer export, each at most once. */
export class Pairing {
  /** For each paired row of the newer export, the held row that it takes the place of. */
  readonly olderOf = new Map<number, number>();
  private readonly pairedOlder = new Set<number>();

  constructor(
    readonly older: number[],
    readonly newer: number[],
  ) {}

  unpairedOlder(): number[] {
    return this.older.filter((row) => !this.pairedOlder.has(row));
  }

  unpairedNewer(): number[] {
    return this.newer.filter((row) => !this.olderOf.has(row));
  }

  /**
   * The pairs that a key would make of the rows still unpaired, as [newer, older]. Rows that share a key pair off in
   * their order, so two equal records stay two. A row whose key is undefined takes no part.
   */
  candidates(keyOf: (row: number) => string | number | undefined): [number, number][] {
    const waiting = new Map<string | number | undefined, number[]>();
    for (const row of this.unpairedNewer().reverse()) {
      const key = keyOf(row);
      if (key !== undefined && !waiting.get(key)?.push(row)) waiting.set(key, [row]);
    }
    if (waiting.size === 0) return [];
    return this.unpairedOlder().flatMap((older): [number, number][] => {
      const newer = waiting.get(keyOf(older))?.pop();
      return newer === undefined ? [] : [[newer, older]];
    });
  }

  accept(pairs: [number, number][]): void {
    for (const [newer, older] of pairs) {
      this.olderOf.set(newer, older);
      this.pairedOlder.add(older);
    }
  }
}
