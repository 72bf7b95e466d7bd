import type { Dice } from './dice.ts';

/** A record's place in its topic, which is all that its content may depend on. */
export interface Slot {
  readonly partition: number;
  readonly offset: number;
  /** Counts the records of all partitions, in the order of their arrival. */
  readonly sequence: number;
  /** The record's timestamp. */
  readonly time: number;
  readonly dice: Dice;
}

export interface SandboxRecord {
  readonly key: string;
  /** Up to 8 KiB of JSON, written as text because `JSON.stringify` cannot write `12.50` or a 64-bit id. */
  readonly value: string;
  readonly headers?: Readonly<Record<string, string>>;
}

export interface SandboxTopic {
  readonly name: string;
  readonly partitions: number;
  /** The average over all partitions. */
  readonly recordsPerSecond: number;
  /** Must be pure: every run makes the records again in its own process, and all runs have to agree. */
  record(slot: Slot): SandboxRecord;
}
