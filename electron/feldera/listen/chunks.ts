import type { Cell } from '../../../shared/cell.ts';
import { RiffleError } from '../../../shared/errors.ts';
import type { RelationColumn } from '../../../shared/feldera.ts';
import { OPEN_ARRAY } from '../../serdes/json/syntax.ts';
import { openJson, readCell } from '../../serdes/json/tokens.ts';
import { type CellReader, cellReader } from './cells.ts';
import { eachElement, eachMember, unreadable, valueEnd } from './json-walk.ts';

export interface RowChange {
  readonly kind: 'insert' | 'delete';
  readonly cells: readonly Cell[];
}

export interface Chunk {
  readonly sequence: number;
  /** An older server ignores the request for one. */
  readonly knowsSnapshots: boolean;
  /** None in a heartbeat. */
  readonly changes: readonly RowChange[];
}

/** The reader throws the server's message where that comes in place of a chunk. */
export function chunkReader(columns: readonly RelationColumn[]): (bytes: Buffer) => Chunk {
  const names = columns.map(({ name }) => name);
  const places = new Map(names.map((name, place) => [name, place]));
  const readers = columns.map(({ type }) => cellReader(type));
  const nulls: Cell[] = columns.map(() => null);

  return (bytes) => {
    const json = openJson(bytes);
    const changes: RowChange[] = [];
    const members = new Map<string, Cell>();
    let cells = nulls;
    let next = 0;

    const readColumn = (name: string, start: number): number => {
      const place = names[next] === name ? next : places.get(name);
      if (place === undefined) {
        throw new RiffleError('FELDERA', `The server sent a column "${name}", which the view did not have.`, {
          hint: 'The program may have changed. Listen again.',
        });
      }
      const end = valueEnd(json, start);
      cells[place] = (readers[place] as CellReader)(json, start, end);
      next = place + 1;
      return end;
    };
    const readChange = (kind: string, start: number): number => {
      if (kind !== 'insert' && kind !== 'delete') throw unreadable(json, start);
      cells = nulls.slice();
      next = 0;
      changes.push({ kind, cells });
      return eachMember(json, start, readColumn);
    };
    const chunkEnd = eachMember(json, json.skipSpace(0), (name, start) => {
      if (name === 'json_data' && json.byteAt(start) === OPEN_ARRAY) {
        return eachElement(json, start, (change) => eachMember(json, change, readChange));
      }
      const end = valueEnd(json, start);
      members.set(name, readCell(json, start, end));
      return end;
    });

    const [sequence, message] = [members.get('sequence_number'), members.get('message') ?? members.get('error')];
    if (typeof message === 'string') throw new RiffleError('FELDERA', message);
    if (typeof sequence !== 'number' || members.get('json_data')) throw unreadable(json, 0);
    if (json.skipSpace(chunkEnd) < bytes.length) throw unreadable(json, chunkEnd);
    return { sequence, knowsSnapshots: members.has('snapshot'), changes };
  };
}
