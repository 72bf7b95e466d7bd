import type { FileSource } from '../../../shared/files.ts';
import { counted } from '../../../shared/wording.ts';
import { chosenTypes } from '../chosen-columns.ts';
import type { Content } from '../content.ts';
import { batchOfLines, type Pass, positionIn, type Records } from '../records.ts';
import { settle, type Tallied } from '../values/settle.ts';
import { Tally } from '../values/tally.ts';
import { misfit } from '../values/writers.ts';
import { type Layout, layoutOf } from './layout.ts';
import { type CsvRow, csvRows, extentOf } from './rows.ts';

/** The share of the time that goes on finding the types. */
const TYPING_SHARE = 0.4;

/** Not a title, an empty row, or the header, which files that were joined repeat. */
function isRecord(row: CsvRow, { header }: Layout): boolean {
  if (!header) return row.fault !== undefined || extentOf(row) > 0;
  if (row.line <= header.line || (row.text === header.text && row.cells.length > 1)) return false;
  return row.fault !== undefined || row.cells[0]!.trim() !== '' || extentOf(row) > 0;
}

function faultOf(row: CsvRow, { names, width, header }: Layout): string | undefined {
  const { length } = row.cells;
  if (row.fault || (length >= width && (length <= names.length || extentOf(row) <= names.length))) return row.fault;
  return `The line has ${counted(length, 'field')}, and ${header ? 'the header has' : 'most have'} ${width}.`;
}

/** Reads the whole file once, so that no type depends on a sample. */
async function tallyColumns(file: FileSource, content: Content, layout: Layout, pass: Pass): Promise<Tallied[]> {
  const { label } = content.input;
  const chosen = chosenTypes(file, layout.names, label);
  const tallies = layout.names.map((name) => new Tally(chosen.get(name), file));
  const chunks = content.chunks(pass.signal, (fraction) => pass.progress(fraction * TYPING_SHARE));
  for await (const rows of csvRows(chunks, layout.dialect, label)) {
    for (const row of rows) {
      if (!isRecord(row, layout) || faultOf(row, layout)) continue;
      for (let index = 0; index < tallies.length; index++) {
        const text = row.cells[index]?.trim();
        if (text && text !== file.nullText) tallies[index]!.add(text, row.line);
      }
    }
  }
  return layout.names.map((name, index) => ({ name, tally: tallies[index]! }));
}

/** Each row of a CSV or TSV file as a JSON object. */
export async function tableRecords(file: FileSource, content: Content, opening: Pass): Promise<Records> {
  const { label } = content.input;
  const placeOf = (line: number): string => positionIn(label, 'line', line);
  const layout = await layoutOf(file, content, opening.signal);
  const { dialect, header } = layout;
  const tallied = await tallyColumns(file, content, layout, opening);
  const { columns, spelling, ambiguities } = settle(tallied, dialect.delimiter[0], placeOf);
  const fields = columns
    .map((column, index) => ({ ...column, index }))
    // Spreadsheets pad a table with columns that have neither a name nor a value.
    .filter(({ index }) => !header || header.cells[index]!.trim() !== '' || !tallied[index]!.tally.isEmpty)
    .map((field, place) => ({ ...field, lead: `${place === 0 ? '{' : ','}${JSON.stringify(field.known.name)}:` }));

  function toJson({ cells }: CsvRow): string | { readonly cause: string } {
    let json = '';
    for (const { index, lead, write, type, known } of fields) {
      const cell = cells[index] ?? '';
      const isNull = cell === '' || (file.nullText !== undefined && cell.trim() === file.nullText);
      const value = isNull ? 'null' : write(cell);
      if (value === undefined && cell.trim() !== '') return { cause: misfit(known.name, cell, type) };
      json += lead + (value ?? 'null');
    }
    return `${json || '{'}}\n`;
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
      for await (const rows of csvRows(chunks, dialect, label)) {
        let text = '';
        const lines: number[] = [];
        for (const row of rows) {
          if (!isRecord(row, layout)) continue;
          const cause = faultOf(row, layout);
          const json = cause === undefined ? toJson(row) : { cause };
          if (typeof json === 'string') {
            text += json;
            lines.push(row.line);
          } else broken(row.line, { ...json, position: placeOf(row.line), bytes: Buffer.from(row.text.trimEnd()) });
        }
        yield batchOfLines(text, lines);
      }
    },
  };
}
