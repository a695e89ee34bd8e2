/** 2^32 divided by the golden ratio. It is odd, so a counter that steps by it visits every 32-bit value. */
const GOLDEN_GAMMA = 0x9e3779b9;
/** Scrambles 32 bits, by MurmurHash3's finaliser. */
function scramble(bits: number): number {
  let mixed = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return (mixed ^ (mixed >>> 16)) >>> 0;
}

/** Seeded random numbers. Each list of keys gives its own stream, so results do not depend on which thread draws them. */
export class Random {
  private counter = 0;
  private readonly key: number;

  constructor(...keys: number[]) {
    this.key = keys.reduce((key, next) => scramble(key + GOLDEN_GAMMA + scramble(next)), 0);
  }

  /** A uniform draw from [0, 1). */
  next(): number {
    this.counter = (this.counter + GOLDEN_GAMMA) | 0;
    return scramble(scramble(this.counter) ^ this.key) / 2 ** 32;
  }

  between(low: number, high: number): number {
    return low + (high - low) * this.next();
  }

  below(count: number): number {
    return Math.floor(this.next() * count);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  /** A standard normal draw, by the transform of Box and Muller (1958). */
  normal(): number {
    return Math.sqrt(-2 * Math.log(1 - this.next())) * Math.cos(2 * Math.PI * this.next());
  }

  exponential(): number {
    return -Math.log(1 - this.next());
  }

  /** A Poisson draw, by counting exponential arrivals. The time that it takes grows with the mean. */
  poisson(mean: number): number {
    let count = 0;
    for (let time = this.exponential(); time < mean; time += this.exponential()) count++;
    return count;
  }

  /** A gamma draw with a scale of 1, by the method of Marsaglia and Tsang (2000), in their notation. */
  gamma(shape: number): number {
    if (shape < 1) return this.gamma(shape + 1) * this.next() ** (1 / shape);
    const d = shape - 1 / 3;
    for (;;) {
      const x = this.normal();
      const v = (1 + x / Math.sqrt(9 * d)) ** 3;
      if (v > 0 && Math.log(1 - this.next()) < (x * x) / 2 + d - d * v + d * Math.log(v)) return d * v;
    }
  }

  /** Shuffles in place, by the Fisher-Yates method. */
  shuffle<Items extends Int32Array>(items: Items): Items {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      const item = items[last];
      items[last] = items[other];
      items[other] = item;
    }
    return items;
  }
}
