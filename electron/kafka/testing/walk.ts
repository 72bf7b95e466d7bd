import { survey } from '../records/survey.ts';
import { Walker } from '../records/walker.ts';
import { recordsOf } from './reading.ts';

/** The records of a log's entries. Their codecs must be loaded. */
export function walk(log: Buffer[], { from = 0n, to = 2n ** 63n - 1n, aborted = [], budget = 1e6 } = {}) {
  const entries = survey(Buffer.concat(log))?.entries;
  if (!entries) return [];
  const walker = new Walker({ partition: 0, entries, aborted, from, to });
  const records = [];
  while (walker.bytesLeft > 0) records.push(...recordsOf(walker.next(budget)));
  return records;
}
