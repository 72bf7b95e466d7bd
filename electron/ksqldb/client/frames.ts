import type { Cell } from '../../../shared/cell.ts';
import { RiffleError } from '../../../shared/errors.ts';
import type { ServerField } from '../../../shared/ksqldb.ts';
import { counted } from '../../../shared/wording.ts';
import { parseReply } from '../../network/json-reply.ts';
import { NEWLINE } from '../../network/lines.ts';
import { faultOf } from '../../serdes/json/scanner.ts';
import {
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COMMA,
  JsonSyntax,
  LETTER_N,
  LETTER_T,
  OPEN_ARRAY,
  OPEN_OBJECT,
  SPACE,
} from '../../serdes/json/syntax.ts';
import { type Child, childrenOf } from '../../serdes/json/tokens.ts';
import { type CellReader, cellReader } from './cells.ts';
import { header } from './replies.ts';
import { parseSchema } from './schema.ts';

export type Ending =
  | { readonly kind: 'limit' }
  /** A pull query is complete. A push query has been closed. */
  | { readonly kind: 'end' }
  | { readonly kind: 'refusal'; readonly reply: unknown }
  | { readonly kind: 'unreadable'; readonly error: unknown };

export interface Header {
  readonly queryId?: string;
  readonly columns: readonly ServerField[];
}

export interface Rows {
  readonly rows: Cell[][];
  readonly tombstones: number[];
}

/** Reads a query's reply. Nothing is read once there is an `ending`. */
export interface ReplyReader {
  readonly header: Header | undefined;
  readonly ending: Ending | undefined;
  /** The rows in a block of whole lines. */
  read(block: Buffer): Rows;
  /** What it means when the body ends with no `ending`. Without one, the reply has been cut short. */
  readonly endOfBody?: Ending;
}

const ROW_START = Buffer.from('{"row":{"columns":[');
const FRAME_KINDS = ['header', 'row', 'errorMessage', 'finalMessage', 'continuationToken', 'consistencyToken'];

function unreadable(problem: string): RiffleError {
  return new RiffleError('KSQLDB', `The server's reply cannot be read. ${problem}`, {
    hint: 'Check that the URL is that of a ksqlDB server, and any proxy on the way.',
  });
}

/** The one format with tombstones: an array of frames such as `{"row":…}`, each on its own line. */
export class FrameReader implements ReplyReader {
  header: Header | undefined;
  ending: Ending | undefined;
  private readonly json = new JsonSyntax();
  private readers: readonly CellReader[] = [];

  read(block: Buffer): Rows {
    const found: Rows = { rows: [], tombstones: [] };
    try {
      for (let start = 0; start < block.length && !this.ending; ) {
        const newline = block.indexOf(NEWLINE, start);
        const end = newline < 0 ? block.length : newline;
        this.readLine(block, start, end, found);
        start = end + 1;
      }
    } catch (error) {
      this.ending = { kind: 'unreadable', error };
    }
    return found;
  }

  private readLine(block: Buffer, lineStart: number, lineEnd: number, found: Rows): void {
    const { json } = this;
    let end = lineEnd;
    while (end > lineStart && block.readUInt8(end - 1) <= SPACE) end--;
    if (end === lineStart) return;
    const last = block[end - 1];
    // A line that is cut just after an array in a row ends in a bracket too, but then what is left is no frame.
    const isLast = last === CLOSE_ARRAY;
    json.open(block, isLast || last === COMMA ? end - 1 : end);
    let start = json.skipSpace(lineStart);
    if (!this.header && json.byteAt(start) === OPEN_ARRAY) start = json.skipSpace(start + 1);
    if (start < json.end) {
      const row = this.plainRow(start);
      if (row) found.rows.push(row);
      // Only a body's last line has no newline, so one that is broken has been cut.
      else if (!this.readFrame(start, found, lineEnd === block.length)) return;
    }
    if (isLast) this.ending ??= { kind: 'end' };
  }

  /** One pass over a row that is spelt as nearly all are. */
  private plainRow(start: number): Cell[] | undefined {
    const { json, readers } = this;
    const { bytes } = json;
    for (let at = 0; at < ROW_START.length; at++) if (bytes[start + at] !== ROW_START[at]) return undefined;
    const row = new Array<Cell>(readers.length);
    let position = start + ROW_START.length;
    for (let column = 0; column < readers.length; column++) {
      const end = json.skipValue(position, 0);
      if (end < 0 || json.byteAt(end) !== (column === readers.length - 1 ? CLOSE_ARRAY : COMMA)) return undefined;
      row[column] = readers[column]?.(json, position, end);
      position = end + 1;
    }
    const isClosed = json.byteAt(position) === CLOSE_OBJECT && json.byteAt(position + 1) === CLOSE_OBJECT;
    return isClosed && this.header && !faultOf(json, start, position + 2) ? row : undefined;
  }

  /** Whether the frame was whole. */
  private readFrame(start: number, found: Rows, mayBeCut: boolean): boolean {
    const { json } = this;
    const isObject = json.byteAt(start) === OPEN_OBJECT;
    const fault = isObject ? faultOf(json, start, json.skipValue(start, 0)) : 'A line is not a JSON object.';
    if (fault && isObject && mayBeCut) return false;
    if (fault) throw unreadable(fault);
    const members = childrenOf(json, start).filter((member) => json.bytes[member.start] !== LETTER_N);
    // It may have been a row.
    if (!members.some(({ name }) => FRAME_KINDS.includes(name))) throw unreadable('A line is of no known kind.');
    for (const member of members) {
      const value = (): unknown => parseReply(json.bytes.subarray(member.start, member.end));
      if (member.name === 'row') this.readRow(member, found);
      if (member.name === 'header') this.readHeader(value());
      if (member.name === 'errorMessage') this.ending = { kind: 'refusal', reply: value() };
      if (member.name === 'finalMessage') this.ending = { kind: value() === 'Limit Reached' ? 'limit' : 'end' };
    }
    return true;
  }

  private readHeader(value: unknown): void {
    if (this.header) throw unreadable('It has a second header.');
    const { queryId, schema } = header.safeParse(value).data ?? {};
    if (schema === undefined) throw unreadable('Its header has no columns.');
    this.header = { queryId: queryId ?? undefined, columns: parseSchema(schema) };
    this.readers = this.header.columns.map(({ type }) => cellReader(type));
  }

  private readRow(row: Child, { rows, tombstones }: Rows): void {
    const { json, readers } = this;
    const members = json.bytes[row.start] === OPEN_OBJECT ? childrenOf(json, row.start) : [];
    const columns = members.find(({ name }) => name === 'columns');
    const values = columns && json.bytes[columns.start] === OPEN_ARRAY ? childrenOf(json, columns.start) : [];
    if (!this.header || values.length !== readers.length) {
      throw unreadable(`Its header has ${counted(readers.length, 'column')}, but a row has ${values.length}.`);
    }
    const isTombstone = members.some(({ name, start }) => name === 'tombstone' && json.bytes[start] === LETTER_T);
    if (isTombstone) tombstones.push(rows.length);
    rows.push(values.map(({ start, end }, column) => readers[column]?.(json, start, end)));
  }
}
