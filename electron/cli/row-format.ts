import type { Cell } from '../../shared/cell.ts';
import { RiffleError } from '../../shared/errors.ts';
import type { Column, Row } from '../../shared/result.ts';
import { csvWriter } from '../formats/csv.ts';
import { cellJson, jsonLinesWriter } from '../formats/json-lines.ts';
import type { TableChange } from '../results/sink.ts';

/** Turns one result into text, piece by piece. */
export interface RowFormat {
  setColumns(columns: readonly Column[]): void;
  rows(rows: readonly Row[]): string | Buffer;
  changes(changes: readonly TableChange[]): string;
  /** What a complete result still lacks, such as the header of one that had no rows. */
  end(): string;
}

/** Holds the key of a row that a table lost. */
const DELETED: Column = { name: '$deleted', type: { kind: 'JSON' } };

function keyJson(key: readonly Cell[]): string {
  return `[${key.map(cellJson).join(',')}]`;
}

export function jsonLinesFormat(): RowFormat {
  let write = jsonLinesWriter([]);
  return {
    setColumns(columns) {
      write = jsonLinesWriter(columns);
    },
    rows: (rows) => write(rows),
    changes: (changes) =>
      changes.map(({ key, cells }) => (cells ? write([{ cells }]) : `{"${DELETED.name}":${keyJson(key)}}\n`)).join(''),
    end: () => '',
  };
}

export function csvFormat(showsChanges: boolean): RowFormat {
  let columns: readonly Column[] = [];
  let headerWritten = false;

  /** The header waits for the first row, so that it has every column found by then. */
  function withHeader(rows: readonly Row[]): string {
    const fields = showsChanges ? [...columns, DELETED] : columns;
    const { header, write } = csvWriter(fields);
    const start = headerWritten ? '' : header;
    headerWritten = true;
    return start + write(rows);
  }

  function changeRow({ key, cells }: TableChange): Row {
    return { cells: cells ?? [...columns.map(() => null), { kind: 'json', text: keyJson(key) }] };
  }

  return {
    setColumns(next) {
      const added = next[columns.length];
      if (added && headerWritten) {
        throw new RiffleError('UNSUPPORTED', `The column "${added.name}" appeared after the CSV header was printed.`, {
          hint: 'Name the columns instead of *, or use --format jsonl.',
        });
      }
      columns = next;
    },
    rows: (rows) => (rows.length === 0 ? '' : withHeader(rows)),
    changes: (changes) => (changes.length === 0 ? '' : withHeader(changes.map(changeRow))),
    end: () => (columns.length === 0 ? '' : withHeader([])),
  };
}
