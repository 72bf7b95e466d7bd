import type { Cursor } from './cursor.ts';

export interface Sifter {
  /** Whether WHERE is sure to reject the value that lies there in the cursor's batch. Ask in order. */
  rulesOut(cursor: Cursor, start: number, end: number): boolean;
}
