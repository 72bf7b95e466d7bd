import Papa from 'papaparse';
import { RiffleError } from '../../../shared/errors.ts';
import type { FileSource } from '../../../shared/files.ts';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import { counted } from '../../../shared/wording.ts';
import { unguarded } from '../../formats/formula-guard.ts';
import { headOf } from '../bytes/lines.ts';
import { type Content, HEAD_BYTES } from '../content.ts';
import { positionIn } from '../records.ts';
import { howToSet } from '../settings.ts';
import { Tally } from '../values/tally.ts';
import { type CsvRow, type Dialect, extentOf, visitRows } from './rows.ts';

export interface Layout {
  readonly dialect: Dialect;
  readonly header: CsvRow | undefined;
  /** One for each field that a row may have. Those that the header leaves empty are made up. */
  readonly names: readonly string[];
  /** How many fields a row must have. */
  readonly width: number;
  /** What was assumed about the header. */
  readonly notice?: string;
}

const ROWS_LOOKED_AT = 50;

function median(counts: readonly number[]): number {
  return counts.toSorted((a, b) => a - b)[counts.length >> 1] ?? 0;
}

/**
 * Papa looks for the delimiter that gives ten lines one width, so it is shown no title, blank line or quoted text.
 * A space that always follows the delimiter is part of it.
 */
function guessDelimiter(head: string): string {
  const lines = head
    .replace(/"[^"]*"/g, '')
    .split(/[\r\n]+/, ROWS_LOOKED_AT)
    .map((text) => ({ text, marks: text.replace(/[^,;\t|]/g, '').length }))
    .filter(({ marks }) => marks > 0);
  const least = median(lines.map(({ marks }) => marks)) >> 1;
  const table = lines.filter(({ marks }) => marks >= least).map(({ text }) => text);
  const { delimiter } = Papa.parse(table.join('\n'), { preview: 1 }).meta;
  const following = table.flatMap((line) => line.split(delimiter).slice(1));
  return following.length > 0 && following.every((field) => field.startsWith(' ')) ? `${delimiter} ` : delimiter;
}

async function dialectOf(
  { delimiter }: FileSource,
  { format, chunks }: Content,
  signal: AbortSignal,
): Promise<Dialect> {
  const head = (await headOf(chunks(signal), ({ length }) => length >= HEAD_BYTES)).toString('utf8', 0, HEAD_BYTES);
  if (Papa.BAD_DELIMITERS.some((bad) => delimiter?.includes(bad))) {
    throw new RiffleError('INVALID_SETTINGS', 'A quote or a line break cannot be the delimiter.', {
      hint: howToSet('delimiter'),
    });
  }
  const newline = Papa.parse(head, { preview: 1 }).meta.linebreak === '\r' ? '\r' : '\n';
  const isTabbed = format === 'tsv' && (head.includes('\t') || !/[,;|]/.test(head));
  return { delimiter: delimiter ?? (isTabbed ? '\t' : guessDelimiter(head)), newline };
}

function isValue(cell: string): boolean {
  const tally = new Tally(undefined, {});
  if (cell.trim() !== '') tally.add(cell.trim(), 0);
  return tally.type !== 'text';
}

/** A title has names below it. It takes up half of the table's width at most, or has gaps where they have none. */
function findHeader(rows: readonly CsvRow[]): CsvRow | undefined {
  const usual = median(rows.map(extentOf));
  const wide = rows.find((row) => extentOf(row) * 2 > usual || (row.fault && row.cells.length === 0));
  if (!wide || isValue(wide.cells[0] ?? '')) return rows[0];
  const [next, record] = rows.slice(rows.indexOf(wide) + 1);
  // Many headers have no name for a first column of row numbers.
  const isFull = ({ cells }: CsvRow): boolean =>
    cells.slice(1, usual).filter((cell) => cell.trim()).length === usual - 1;
  return !isFull(wide) && next && isFull(next) && !next.cells.some(isValue) && record?.cells.some(isValue)
    ? next
    : wide;
}

function namesOf(cells: readonly string[]): string[] {
  /** Each name that is taken, and the number from which to look for a free copy of it. */
  const taken = new Map<string, number>();
  return cells.map((cell, index) => {
    const wanted = unguarded(cell).trim() || `column${index + 1}`;
    let name = wanted;
    let copy = taken.get(wanted.toUpperCase()) ?? 2;
    while (taken.has(name.toUpperCase())) name = `${wanted}_${copy++}`;
    taken.set(name.toUpperCase(), 2).set(wanted.toUpperCase(), copy);
    return name;
  });
}

function noticeOf(header: CsvRow, isFirst: boolean, label: string): string | undefined {
  const value = header.cells.find(isValue);
  const taken = `Line ${header.line + 1} of ${label} is taken as its header`;
  if (!isFirst) return `${taken}, and what stands above as a title.`;
  return value && `${taken}, though it holds ${value}. If it is a record: ${howToSet('headerRow', '0')}`;
}

export async function layoutOf(file: FileSource, content: Content, signal: AbortSignal): Promise<Layout> {
  const { label } = content.input;
  const { headerRow } = file;
  const dialect = await dialectOf(file, content, signal);
  const rows: CsvRow[] = [];
  const keep = (row: CsvRow): void => {
    const isFilled = row.fault !== undefined || extentOf(row) > 0;
    if (isFilled && row.line + 1 >= (headerRow ?? 0) && rows.length < ROWS_LOOKED_AT) rows.push(row);
  };
  for await (const _ of visitRows(content.chunks(signal), dialect, label, keep))
    if (rows.length === ROWS_LOOKED_AT) break;

  const header = headerRow === undefined ? findHeader(rows) : rows.find(({ line }) => line + 1 === headerRow);
  if (headerRow && !header) {
    throw new RiffleError('FILE', `No row starts at line ${headerRow} of ${label}.`, { hint: howToSet('headerRow') });
  }
  if (header && (header.fault || header.text.includes('\0'))) {
    throw new RiffleError('FILE', `${positionIn(label, 'line', header.line)}: the header cannot be read.`, {
      hint: header.fault ?? `It holds zero bytes, so the file is not UTF-8 text. ${howToSet('encoding', 'UTF-16LE')}`,
    });
  }
  const cells = header?.cells ?? Array.from({ length: median(rows.map((row) => row.cells.length)) }, () => '');
  if (cells.length > LIMITS.columns.max)
    throw limitError('columns', `${label}, with ${counted(cells.length, 'column')},`);
  return {
    dialect,
    header,
    names: namesOf(cells),
    width: header ? extentOf(header) : cells.length,
    notice: header && headerRow === undefined ? noticeOf(header, header === rows[0], label) : undefined,
  };
}
