import type { FileSource } from '../../../shared/files.ts';
import { counted } from '../../../shared/wording.ts';
import { unguarded } from '../../formats/formula-guard.ts';
import { JsonOutput, Literal } from '../../serdes/json/output.ts';
import { CLOSE_OBJECT } from '../../serdes/json/syntax.ts';
import { ABSENT, RecordBatch } from '../../sources/record-batch.ts';
import { chosenTypes } from '../chosen-columns.ts';
import type { Content } from '../content.ts';
import { type Pass, positionIn, type Records } from '../records.ts';
import { settle, type Tallied } from '../values/settle.ts';
import { Tally } from '../values/tally.ts';
import { misfit } from '../values/writers.ts';
import { type Layout, layoutOf } from './layout.ts';
import { QuoteMarks, quotedCells } from './quotes.ts';
import { type CsvRow, extentOf, visitRows } from './rows.ts';

/** The share of the time that goes on finding the types. */
const TYPING_SHARE = 0.4;
const TOTALS = /^\s*(?:grand )?(?:totals?|sum)\b/i;

/** Most cells are short and ASCII, for which a call into Node would take longer than the copying. */
function writeText(output: JsonOutput, text: string): void {
  output.reserve(text.length * 3);
  const { bytes, length } = output;
  let seen = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    bytes[length + index] = code;
    seen |= code;
  }
  output.length += seen < 0x80 ? text.length : bytes.write(text, length);
}

/** Not a title, an empty row, or the header, which files that were joined repeat. */
function isRecord(row: CsvRow, { header }: Layout, quotesAreMeant = false): boolean {
  if (!header) return row.fault !== undefined || extentOf(row) > 0;
  if (row.line <= header.line || (row.text === header.text && row.cells.length > 1)) return false;
  return (
    row.fault !== undefined ||
    row.cells[0]!.trim() !== '' ||
    extentOf(row) > 0 ||
    (quotesAreMeant && row.text.includes('"'))
  );
}

function faultOf(row: CsvRow, { names, width, header }: Layout): string | undefined {
  const { length } = row.cells;
  if (row.fault || (length >= width && (length <= names.length || extentOf(row) <= names.length))) return row.fault;
  return `The line has ${counted(length, 'field')}, and ${header ? 'the header has' : 'most have'} ${width}.`;
}

/** Reads the whole file once, so that no type depends on a sample. */
async function tallyColumns(
  file: FileSource,
  content: Content,
  layout: Layout,
  quotes: QuoteMarks,
  pass: Pass,
): Promise<Tallied[]> {
  const { label } = content.input;
  const chosen = chosenTypes(file, layout.names, label);
  const tallies = layout.names.map((name) => new Tally(chosen.get(name), file));
  const chunks = content.chunks(pass.signal, (fraction) => pass.progress(fraction * TYPING_SHARE));
  const add = (row: CsvRow): void => {
    if (!isRecord(row, layout) || faultOf(row, layout)) return;
    quotes.add(row);
    for (let index = 0; index < tallies.length; index++) {
      const text = row.cells[index]?.trim();
      if (text && text !== file.nullText) tallies[index]!.add(text, row.line);
    }
  };
  for await (const _ of visitRows(chunks, layout.dialect, label, add)) pass.signal.throwIfAborted();
  for (const [index, tally] of tallies.entries()) if (quotes.isText(index)) tally.takeAsText();
  return layout.names.map((name, index) => ({ name, tally: tallies[index]! }));
}

/** Each row of a CSV or TSV file as a JSON object. */
export async function tableRecords(file: FileSource, content: Content, opening: Pass): Promise<Records> {
  const { label } = content.input;
  const placeOf = (line: number): string => positionIn(label, 'line', line);
  const layout = await layoutOf(file, content, opening.signal);
  const { dialect, header } = layout;
  const quotes = new QuoteMarks(header, dialect.delimiter);
  const tallied = await tallyColumns(file, content, layout, quotes, opening);
  const { columns, spelling, ambiguities } = settle(tallied, dialect.delimiter[0], placeOf);
  const fields = columns
    .map((column, index) => ({ ...column, index }))
    // Spreadsheets pad a table with columns that have neither a name nor a value.
    .filter(({ index }) => !header || header.cells[index]!.trim() !== '' || !tallied[index]!.tally.isEmpty)
    .map((field, place) => ({
      ...field,
      lead: new Literal(`${place === 0 ? '{' : ','}${JSON.stringify(field.known.name)}:`),
    }));

  // A header with a space after each delimiter shows that such a space, outside quotes, is no part of a value.
  const isSpaced = header?.cells.slice(1).every((cell) => cell.startsWith(' '));
  function cellOf({ cells, text }: CsvRow, index: number): string {
    const cell = cells[index] ?? '';
    return isSpaced && cell.startsWith(' ') && text.includes(dialect.delimiter + cell) ? cell.slice(1) : cell;
  }

  /** Gives the cause if a cell does not fit its column. */
  function writeRow(row: CsvRow, output: JsonOutput): string | undefined {
    let quoted: readonly boolean[] | undefined;
    for (const { index, lead, write, type, known } of fields) {
      const cell = cellOf(row, index);
      const isText = type === 'text';
      if (cell === '' && isText && quotes.areMeant) quoted ??= quotedCells(row, dialect.delimiter);
      const isNull =
        (cell === '' && !(isText && quoted?.[index])) || (file.nullText !== undefined && cell.trim() === file.nullText);
      const value = isNull ? 'null' : write(isText ? unguarded(cell) : cell);
      if (value === undefined && cell.trim() !== '') return misfit(known.name, cell, type);
      output.literal(lead);
      writeText(output, value ?? 'null');
    }
    output.byte(CLOSE_OBJECT);
    return undefined;
  }

  return {
    unit: 'line',
    columns: fields.map(({ known }) => known),
    types: new Map(fields.map(({ known, type }) => [known.name, type])),
    inferred: { ...spelling, delimiter: dialect.delimiter, headerRow: header ? header.line + 1 : 0 },
    ambiguities,
    async *batches({ signal, progress, notice, broken }) {
      if (layout.notice) notice(layout.notice);
      const chunks = content.chunks(signal, (fraction) => progress(TYPING_SHARE + fraction * (1 - TYPING_SHARE)));
      const output = new JsonOutput();
      let written: { readonly line: number; readonly end: number }[] = [];
      let last: CsvRow | undefined;
      const add = (row: CsvRow): void => {
        if (!isRecord(row, layout, quotes.areMeant)) return;
        last = row;
        const { length } = output;
        const cause = faultOf(row, layout) ?? writeRow(row, output);
        if (cause === undefined) written.push({ line: row.line, end: output.length });
        else {
          output.length = length;
          broken(row.line, { cause, position: placeOf(row.line), bytes: Buffer.from(row.text.trimEnd()) });
        }
      };
      for await (const _ of visitRows(chunks, dialect, label, add)) {
        const batch = new RecordBatch(0, Buffer.from(output.bytes.subarray(0, output.length)), 0n, written.length);
        let start = 0;
        for (const { line, end } of written) {
          batch.add(line, ABSENT, 0, ABSENT, start, end - start);
          start = end;
        }
        written = [];
        output.length = 0;
        yield batch;
      }
      if (last && TOTALS.test(last.cells[0] ?? '')) {
        notice(`${placeOf(last.line)} is read as a record, though it may hold totals. WHERE can leave it out.`);
      }
    },
  };
}
