export type Choices<Value> = readonly [Value, ...Value[]];

/** Random-looking numbers that the same seed always repeats. */
export class Dice {
  private state: number;

  /** `seed` is any safe whole number. */
  constructor(seed: number) {
    this.state = scramble(scramble(Math.floor(seed / 2 ** 32)) ^ seed);
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    return scramble(this.state) / 2 ** 32;
  }

  below(bound: number): number {
    return Math.floor(this.fraction() * bound);
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  /** Earlier choices come up more often, as with real popularity. */
  pick<Value>(choices: Choices<Value>): Value {
    return choices[Math.floor(this.fraction() ** 1.5 * choices.length)] ?? choices[0];
  }

  /** Exactly `count` decimal digits, nine at most. */
  digits(count: number): string {
    return String(this.below(10 ** count)).padStart(count, '0');
  }

  /** A short opaque id. */
  token(): string {
    return this.below(36 ** 5)
      .toString(36)
      .padStart(5, '0');
  }
}

function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}
