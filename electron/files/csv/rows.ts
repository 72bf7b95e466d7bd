import { isUtf8 } from 'node:buffer';
import Papa from 'papaparse';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import { wholeLines } from '../bytes/lines.ts';
import { howToSet } from '../settings.ts';

export interface Dialect {
  readonly delimiter: string;
  readonly newline: '\n' | '\r';
}

export interface CsvRow {
  /** The line on which it starts, counted from 0. */
  readonly line: number;
  readonly text: string;
  readonly cells: readonly string[];
  readonly fault: string | undefined;
}

/** What is let go of soon costs the collector little. */
const PIECE_BYTES = 64 * 1024;
const BYTE_ORDER_MARK = '\ufeff';
const BAD_QUOTE = 'A quote is not closed, or has text after it. A quote inside a quoted field is written twice.';
const notUtf8 = (): string => `The line is not UTF-8. ${howToSet('encoding', 'Windows-1252')}`;

type RowVisitor = (row: CsvRow) => void;

/** Takes whole lines, and hands on the rows that they complete. */
class RowParser {
  line = 0;
  private readonly dialect: Dialect;
  private readonly visit: RowVisitor;
  /** Starts with a row whose quoted field is still open. */
  private text = '';
  private parseAtLength = 0;
  /** How far Papa may look. It reads on to the end after a stray quote, which many such lines would make slow. */
  private reach = Number.POSITIVE_INFINITY;
  private hasBadBytes = false;

  constructor(dialect: Dialect, visit: RowVisitor) {
    this.visit = visit;
    this.dialect = dialect;
  }

  add(lines: Buffer): void {
    this.hasBadBytes = (this.hasBadBytes && this.text !== '') || !isUtf8(lines);
    this.text += lines.toString();
    if (this.text.length >= this.parseAtLength) this.parse(false);
  }

  parse(isLast: boolean): void {
    const { newline } = this.dialect;
    if (!this.text.endsWith(newline) && this.text !== '') this.text += newline;
    for (;;) {
      // Files that were joined with `cat` have byte order marks on later rows too.
      if (this.text.startsWith(BYTE_ORDER_MARK)) this.text = this.text.slice(1);
      const length = this.text.indexOf(newline, this.reach) + 1 || this.text.length;
      const isAll = length === this.text.length;
      const stop = this.takeRows(this.text.slice(0, length));
      const isBroken = stop === 'broken';
      this.reach = stop === 'end' ? Math.max(this.reach, length) * 2 : 0;
      if (stop === 'mark' || !(isBroken || isAll)) continue;
      if (this.text === '' || !(isBroken || isLast || this.text.length > LIMITS.recordSize.max)) break;
      // A stray quote costs its own line, and not all those that it would swallow.
      const end = this.text.indexOf(newline) + 1;
      this.visit({ line: this.line++, text: this.text.slice(0, end), cells: [], fault: BAD_QUOTE });
      this.text = this.text.slice(end);
    }
    this.parseAtLength = Math.min(this.text.length * 2, LIMITS.recordSize.max);
  }

  /** Of `text`, with which its own starts: up to the first row that is unfinished, broken or marked. */
  private takeRows(text: string): 'end' | 'broken' | 'mark' {
    const { dialect } = this;
    let start = 0;
    const parser = new Papa.Parser({
      ...dialect,
      // Papa's own way with text that has no quotes takes twice as long.
      fastMode: false,
      step: ({ data, errors, meta }) => {
        if (errors.length > 0 || text[start] === BYTE_ORDER_MARK) return parser.abort();
        const [cells] = data as [string[]];
        const row = text.slice(start, meta.cursor);
        const last = cells.length - 1;
        const hasLineEnd = cells[last]!.endsWith('\r') && row.endsWith('\r\n') && !row.endsWith('\r"\r\n');
        if (hasLineEnd) cells[last] = cells[last]!.replace(/(?<!\r)\r+$/, '');
        const fault = this.hasBadBytes && row.includes('\ufffd') ? notUtf8() : undefined;
        this.visit({ line: this.line, text: row, cells, fault });
        for (; start < meta.cursor; start = text.indexOf(dialect.newline, start) + 1) this.line++;
      },
    });
    const { errors, meta }: Papa.ParseResult<string[]> = parser.parse(text, 0, true);
    this.text = this.text.slice(start);
    if (this.text.startsWith(BYTE_ORDER_MARK)) return 'mark';
    return meta.aborted || errors.length > 0 ? 'broken' : 'end';
  }
}

async function* inPieces(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += PIECE_BYTES) yield chunk.subarray(start, start + PIECE_BYTES);
  }
}

/** Hands each row to `visit`, and yields after every few. */
export async function* visitRows(
  chunks: AsyncIterable<Buffer>,
  dialect: Dialect,
  label: string,
  visit: RowVisitor,
): AsyncGenerator<void> {
  const parser = new RowParser(dialect, visit);
  const tooLong = (): Error => limitError('recordSize', `Line ${parser.line + 1} of ${label}`);
  for await (const lines of wholeLines(inPieces(chunks), dialect.newline.charCodeAt(0), tooLong)) {
    yield parser.add(lines);
  }
  yield parser.parse(true);
}

/** How many cells there are up to the last that holds anything. */
export function extentOf({ cells }: CsvRow): number {
  return cells.findLastIndex((cell) => cell.trim() !== '') + 1;
}
