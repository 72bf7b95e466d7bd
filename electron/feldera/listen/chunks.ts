import type { Cell } from '../../../shared/cell.ts';
import { RiffleError } from '../../../shared/errors.ts';
import { type JsonSyntax, OPEN_ARRAY } from '../../serdes/json/syntax.ts';
import { openJson, readCell } from '../../serdes/json/tokens.ts';
import { eachElement, eachMember, unreadable, valueEnd } from './json-walk.ts';

export interface ChangeTaker {
  /** Reads the row at `start`, and gives its end. */
  take(kind: 'insert' | 'delete', json: JsonSyntax, start: number): number;
  /** Hands what it has taken to the sink. */
  flush(): void;
}

interface Chunk {
  readonly sequence: number;
  /** An older server ignores the request for one. */
  readonly knowsSnapshots: boolean;
  /** None in a heartbeat. */
  readonly changes: number;
}

/** The rows of a whole chunk would outlive the young generation, and be copied for it. */
const CHANGES_PER_FLUSH = 500;

/** Throws the server's message, where that comes in place of a chunk. */
export function readChunk(bytes: Buffer, taker: ChangeTaker): Chunk {
  const json = openJson(bytes);
  const members = new Map<string, Cell>();
  let changes = 0;
  const readChange = (kind: string, start: number): number => {
    if (kind !== 'insert' && kind !== 'delete') throw unreadable(json, start);
    if (++changes % CHANGES_PER_FLUSH === 0) taker.flush();
    return taker.take(kind, json, start);
  };
  const chunkEnd = eachMember(json, json.skipSpace(0), (name, start) => {
    if (name === 'json_data' && json.byteAt(start) === OPEN_ARRAY) {
      return eachElement(json, start, (change) => {
        const before = changes;
        const end = eachMember(json, change, readChange);
        if (changes === before) throw unreadable(json, change);
        return end;
      });
    }
    // Changes under any other name would be lost, and their chunk taken for a heartbeat.
    if (json.byteAt(start) === OPEN_ARRAY) throw unreadable(json, start);
    const end = valueEnd(json, start);
    members.set(name, readCell(json, start, end));
    return end;
  });
  taker.flush();

  const [sequence, message] = [members.get('sequence_number'), members.get('message') ?? members.get('error')];
  if (typeof message === 'string') throw new RiffleError('FELDERA', message);
  const otherData = members.get('json_data') ?? members.get('text_data') ?? null;
  if (typeof sequence !== 'number' || !Number.isInteger(sequence) || otherData !== null) throw unreadable(json, 0);
  if (json.skipSpace(chunkEnd) < bytes.length) throw unreadable(json, chunkEnd);
  return { sequence, knowsSnapshots: members.has('snapshot'), changes };
}
