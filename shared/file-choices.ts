// Apart from files.ts, so that the command line can name them without waiting for zod.

/** `json` is an array of records, or indented values one after another. `changes` is Feldera's inserts and deletes. */
export const FILE_FORMATS = ['csv', 'tsv', 'ndjson', 'json', 'changes', 'parquet'] as const;
export const DECIMAL_MARKS = ['.', ','] as const;
export const DATE_ORDERS = ['dmy', 'mdy', 'ymd'] as const;
export const COLUMN_TYPES = ['text', 'number', 'boolean', 'date', 'time', 'timestamp'] as const;

export type FileFormat = (typeof FILE_FORMATS)[number];
export type DecimalMark = (typeof DECIMAL_MARKS)[number];
export type DateOrder = (typeof DATE_ORDERS)[number];
export type ColumnType = (typeof COLUMN_TYPES)[number];

export function isUrl(path: string): boolean {
  return /^[a-z][a-z\d+.-]+:\/\//i.test(path);
}
