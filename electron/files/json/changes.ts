import { isUtf8 } from 'node:buffer';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { RiffleError } from '../../../shared/errors.ts';
import type { FileSource } from '../../../shared/files.ts';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import { exactText, parseExact } from '../../../shared/values/exact.ts';
import { openJson } from '../../serdes/json/tokens.ts';
import {
  checkJson,
  JsonNumber,
  type JsonObject,
  type JsonValue,
  parseValue,
  printJson,
} from '../../serdes/json/tree.ts';
import { Undecodable } from '../../serdes/undecodable.ts';
import { batchOfLines, positionIn, type Records } from '../records.ts';
import { howToSet } from '../settings.ts';
import { indexOfName } from './members.ts';

const KINDS = ['delete', 'insert', 'update'];
const BATCH_ROWS = 5_000;
/** Roughly what the map and the strings cost beyond the characters. */
const ROW_OVERHEAD_BYTES = 150;

export function treeOf(bytes: Buffer): JsonValue {
  try {
    if (!isUtf8(bytes)) checkJson(openJson(bytes), 0);
    return parseValue(bytes.toString());
  } catch (error) {
    throw error instanceof RiffleError ? new Undecodable(error.message) : error;
  }
}

/** The same for equal values: members may come in any order and case, a null may be left out, and 1.0 is 1. */
function identity(value: JsonValue, isRow = false): string {
  if (value instanceof JsonNumber) {
    const exact = parseExact(value.text);
    return exact === undefined ? value.text : exactText(exact);
  }
  if (Array.isArray(value)) return `[${value.map((element) => identity(element)).join()}]`;
  if (!(value instanceof Map)) return JSON.stringify(value);
  const members = [...value]
    .filter(([, member]) => member !== null)
    .map(([name, member]) => `${JSON.stringify(isRow ? name.toLowerCase() : name)}:${identity(member)}`);
  return `{${members.sort().join()}}`;
}

/** Its rows by what is done with each, in the order in which that is done. */
export function partsOfChange(change: JsonValue): [kind: string, row: JsonObject][] {
  const entries = change instanceof Map ? [...change].filter(([, row]) => row !== null) : [];
  const isPart = (entry: [string, JsonValue]): entry is [string, JsonObject] =>
    entry[1] instanceof Map && KINDS.includes(entry[0]);
  if (entries.length === 0 || !entries.every(isPart)) {
    throw new Undecodable(`It is not {"insert": row} or {"delete": row}. ${howToSet('format', 'NDJSON')}`);
  }
  return entries.sort(([a], [b]) => KINDS.indexOf(a) - KINDS.indexOf(b));
}

/** A multiset of rows, or with a key column one row for each key, as in a Feldera table with a primary key. */
class ChangedTable {
  /** Each row's JSON, once for each time that it is there. */
  readonly rows = new Map<string, string[]>();
  private readonly label: string;
  private readonly keyColumn: string | undefined;
  private bytes = 0;

  constructor(label: string, keyColumn: string | undefined) {
    this.label = label;
    this.keyColumn = keyColumn;
  }

  apply(change: JsonValue): void {
    const { insert, delete: deleted, update } = Object.fromEntries(partsOfChange(change));
    if (deleted) this.remove(deleted, 'deletes');
    if (insert) this.insert(insert);
    if (!update) return;
    if (this.keyColumn === undefined) throw new Undecodable(`An update needs a key. ${howToSet('keyColumn')}`);
    this.insert(new Map([...(treeOf(Buffer.from(this.remove(update, 'updates'))) as JsonObject), ...update]));
  }

  private idOf(row: JsonObject): string {
    if (this.keyColumn === undefined) return identity(row, true);
    const key = [...row.values()][indexOfName([...row.keys()], this.keyColumn)] ?? null;
    if (key === null) throw new Undecodable(`Its row has no ${this.keyColumn}, which is the key.`);
    return identity(key);
  }

  private insert(row: JsonObject): void {
    const id = this.idOf(row);
    if (this.keyColumn !== undefined && this.rows.has(id)) this.remove(row, 'replaces');
    const text = printJson(row);
    if (!this.rows.get(id)?.push(text)) this.rows.set(id, [text]);
    this.bytes += id.length + text.length + ROW_OVERHEAD_BYTES;
    if (this.bytes > LIMITS.operatorState.max) {
      throw limitError('operatorState', `The table in ${this.label}`, {
        hint: `Query the changes themselves. ${howToSet('format', 'NDJSON')}`,
      });
    }
  }

  private remove(row: JsonObject, verb: string): string {
    const id = this.idOf(row);
    const copies = this.rows.get(id);
    const text = copies?.pop();
    if (text === undefined) throw new Undecodable(`It ${verb} a row that is not in the table.`);
    if (copies?.length === 0) this.rows.delete(id);
    this.bytes -= id.length + text.length + ROW_OVERHEAD_BYTES;
    return text;
  }
}

/** A record is a change, an array of them, or a chunk of a pipeline's output, where a heartbeat has none. */
export function changesIn(record: JsonValue): JsonValue[] {
  const isChunk = record instanceof Map && record.has('sequence_number');
  return [isChunk ? (record.get('json_data') ?? []) : record].flat();
}

/** The rows that remain after all of `changes`, in the order of their inserts. */
export function remainingRows(changes: Records, label: string, { keyColumn }: FileSource): Records {
  return {
    unit: 'row',
    async *batches(pass) {
      const table = new ChangedTable(label, keyColumn);
      const broken: typeof pass.broken = (_, problem) => pass.broken(0, problem);
      for await (const batch of changes.batches({ ...pass, broken })) {
        for (let index = 0; index < batch.count; index++) {
          const bytes = batch.value(index)!;
          const attempt = (work: () => void): void => {
            try {
              work();
            } catch (error) {
              if (!(error instanceof Undecodable)) throw error;
              broken(0, { position: positionIn(label, changes.unit, batch.offset(index)), cause: error.cause, bytes });
            }
          };
          attempt(() => {
            for (const change of changesIn(treeOf(bytes))) attempt(() => table.apply(change));
          });
        }
      }
      const rows = [...table.rows.values()].flat();
      for (let first = 0; first < rows.length; first += BATCH_ROWS) {
        await nextTurn(undefined, { signal: pass.signal });
        const some = rows.slice(first, first + BATCH_ROWS);
        yield batchOfLines(
          Buffer.from(`${some.join('\n')}\n`),
          some.map((_, index) => first + index),
        );
      }
    },
  };
}
