import type { CsvRow } from './rows.ts';

/** Which of a row's cells stand in quotes. */
export function quotedCells({ cells, text }: CsvRow, delimiter: string): readonly boolean[] {
  if (!text.includes('"')) return [];
  let at = 0;
  return cells.map((cell) => {
    const isQuoted = text[at] === '"';
    const length = isQuoted ? cell.replaceAll('"', '""').length + 2 : cell.length;
    at = text.indexOf(delimiter, at + length) + delimiter.length;
    return isQuoted;
  });
}

/**
 * Finds whether a file's quotes mean anything. Many programs quote all text, or every field. In a file whose names
 * and some of whose values are bare, `"12"` was quoted to say that it is text, and `""` to say that it is not null.
 */
export class QuoteMarks {
  private readonly delimiter: string;
  private readonly namesAreBare: boolean;
  private hasBareValue = false;
  private readonly marked = new Set<number>();

  constructor(header: CsvRow | undefined, delimiter: string) {
    this.delimiter = delimiter;
    this.namesAreBare =
      header !== undefined &&
      quotedCells(header, delimiter).every((isQuoted, index) => !isQuoted || /[",;\t|\r\n]/.test(header.cells[index]!));
  }

  get areMeant(): boolean {
    return this.namesAreBare && this.hasBareValue;
  }

  add(row: CsvRow): void {
    if (!this.namesAreBare) return;
    const quoted = quotedCells(row, this.delimiter);
    if (quoted.length === 0 && this.hasBareValue) return;
    for (const [index, cell] of row.cells.entries()) {
      if (!quoted[index]) this.hasBareValue ||= cell !== '';
      else if (cell.trim() !== '' && !cell.includes(this.delimiter)) this.marked.add(index);
    }
  }

  isText(column: number): boolean {
    return this.areMeant && this.marked.has(column);
  }
}
