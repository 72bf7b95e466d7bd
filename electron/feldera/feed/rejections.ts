import type { ParseError } from '../server.ts';
import { type FeedBatch, type Refusal, shortened } from './batches.ts';

/** What says nothing to someone who has not seen the request. */
const FRAMING = /^failed to deserialize JSON record: | at line \d+ column \d+$/g;

/** "scans.csv, lines 2 to 10001" */
export function spanOf({ unit, offsets }: FeedBatch): string {
  const [first, last] = [offsets[0]! + 1, offsets.at(-1)! + 1];
  return first === last ? `${unit} ${first}` : `${unit}s ${first} to ${last}`;
}

/** The server's numbers are no lines, but it quotes each row that it rejects, and in their order. */
export function placeErrors(batch: FeedBatch, errors: readonly ParseError[]): Refusal[] {
  const { form, unit, offsets } = batch;
  const lines = new TextDecoder().decode(batch.lines).split('\n');
  /** Each text's lines, the last first. A change may be quoted by its row alone. */
  const places = new Map<string, number[]>();
  for (let index = offsets.length - 1; index >= 0; index--) {
    const line = lines[index]!;
    for (const text of form === 'raw' ? [line] : [line, line.slice(line.indexOf(':') + 1, -1)]) {
      if (!places.get(text)?.push(index)) places.set(text, [index]);
    }
  }
  return errors.map(({ description, field, text = '' }) => {
    const index = places.get(text.trim())?.pop();
    const offset = offsets[index ?? 0]!;
    const cause = description.replace(FRAMING, '');
    return {
      offset,
      position: index === undefined ? spanOf(batch) : `${unit} ${offset + 1}`,
      cause: field && !cause.includes(`'${field}'`) ? `${field}: ${cause}` : cause,
      text: shortened(index === undefined ? text : lines[index]!),
    };
  });
}
