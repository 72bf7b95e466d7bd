import type { ExportOutputs, TextRequest } from '../../shared/calls/export.ts';
import { type Cell, cellText } from '../../shared/cell.ts';
import { enquote } from '../../shared/ksql/quoting.ts';
import { LIMITS, limitError } from '../../shared/limits.ts';
import type { Column, Row } from '../../shared/result.ts';
import { isNumeric } from '../../shared/types.ts';
import { guarded } from '../formats/formula-guard.ts';
import { jsonLinesWriter } from '../formats/json-lines.ts';
import type { ResultSnapshot } from '../runs/served-result.ts';
import { takingTurns } from '../system/turns.ts';
import { withDistinctNames } from './distinct-names.ts';

interface Layout {
  readonly head: string;
  line(row: Row): string;
  readonly between: string;
  readonly tail: string;
}

/** A spreadsheet heeds a quote only at the start of a pasted field, so JSON can go as it is. */
function tsvField(cell: Cell): string {
  const text = typeof cell === 'string' ? guarded(cell) : cellText(cell ?? '');
  return /^"|[\t\r\n]/.test(text) ? enquote(text, '"') : text;
}

function tsv(columns: readonly Column[], header: boolean): Layout {
  const names = columns.map(({ name }) => tsvField(name)).join('\t');
  const line = ({ cells }: Row): string => columns.map((_, index) => tsvField(cells[index])).join('\t');
  return { head: header ? `${names}\n` : '', line, between: '\n', tail: '' };
}

function json(columns: readonly Column[]): Layout {
  const write = jsonLinesWriter(withDistinctNames(columns));
  return { head: '[\n', line: (row) => `  ${write([row]).toString().trimEnd()}`, between: ',\n', tail: '\n]' };
}

/** An underscore inside a word marks nothing. */
const MARKUP = /[\\`*~[\]<&|$]|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu;

function markdownCell(cell: Cell): string {
  if (cell === undefined) return '';
  if (cell === null) return '*null*';
  return cellText(cell)
    .replace(MARKUP, '\\$&')
    .replace(/\r\n?|\n/g, '<br>');
}

function markdown(columns: readonly Column[]): Layout {
  const rowOf = (texts: readonly string[]): string => `| ${texts.join(' | ')} |`;
  const names = rowOf(columns.map(({ name }) => markdownCell(name)));
  const rule = rowOf(columns.map(({ type }) => (isNumeric(type) ? '---:' : '---')));
  const line = ({ cells }: Row): string => rowOf(columns.map((_, index) => markdownCell(cells[index])));
  return { head: `${names}\n${rule}\n`, line, between: '\n', tail: '' };
}

export async function copiedText(
  { columns, rowCount, batches }: ResultSnapshot,
  { format, header = false }: Omit<TextRequest, 'selection'>,
  signal: AbortSignal,
): Promise<ExportOutputs['result.text']> {
  const hint = 'Select fewer cells, or export the selection to a file.';
  if (rowCount > LIMITS.copiedRows.max) throw limitError('copiedRows', 'The selection', { hint });
  const { head, line, between, tail } = { tsv, json, markdown }[format](columns, header);
  const takeTurn = takingTurns(signal);
  const lines: string[] = [];
  let length = 0;
  for await (const rows of batches) {
    for (const row of rows) {
      const text = line(row);
      length += text.length;
      if (length > LIMITS.copiedText.max) throw limitError('copiedText', 'The selection', { hint });
      lines.push(text);
    }
    await takeTurn();
  }
  return { text: head + lines.join(between) + tail, rows: lines.length };
}
