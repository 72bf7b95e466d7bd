import { z } from 'zod';
import type { Cell } from './cell.ts';
import {
  COLUMN_TYPES,
  type ColumnType,
  DATE_ORDERS,
  type DateOrder,
  DECIMAL_MARKS,
  type DecimalMark,
  FILE_FORMATS,
  type FileFormat,
} from './file-choices.ts';

/** A file or URL that is read as a topic. Whatever is left out is taken from the file itself. */
export const fileSourceSchema = z.object({
  name: z.string().min(1),
  /** Or an HTTP(S) URL, or `-` for standard input. */
  path: z.string().min(1),
  format: z.enum(FILE_FORMATS).optional(),
  /** A label that `TextDecoder` knows, such as `windows-1252`. A byte order mark overrules it. */
  encoding: z.string().min(1).optional(),
  delimiter: z.string().min(1).optional(),
  decimalMark: z.enum(DECIMAL_MARKS).optional(),
  dateOrder: z.enum(DATE_ORDERS).optional(),
  /** The line that names the columns, counted from 1; 0 where none does. */
  headerRow: z.number().int().min(0).optional(),
  /** A cell that stands for no value, such as `N/A`. An empty one always does. */
  nullText: z.string().optional(),
  /** By the column's name, in any letter case. */
  columnTypes: z.record(z.string(), z.enum(COLUMN_TYPES)).optional(),
  /** Its value becomes each record's key. */
  keyColumn: z.string().min(1).optional(),
});

export type FileSource = z.infer<typeof fileSourceSchema>;

/** Something that the file leaves open. No query reads the file until it is settled. */
export interface FileAmbiguity {
  /** Names the line, the column and the value. */
  readonly message: string;
  readonly column: string;
  readonly setting: 'dateOrder' | 'decimalMark';
  /** The setting's possible values, each with what the value would then be: "3 April 2026". */
  readonly choices: readonly { readonly value: DateOrder | DecimalMark; readonly reading: string }[];
}

export interface PreviewColumn {
  readonly name: string;
  /** `json` is objects, arrays or a mixture. An ambiguous column is `text` until it is settled. */
  readonly type: ColumnType | 'json';
}

export interface FilePreview {
  /** What the file is read with, whether chosen or inferred. Only CSV and TSV have a delimiter and a header row. */
  readonly inferred: {
    readonly format: FileFormat;
    readonly gzipped: boolean;
    readonly encoding?: string;
    readonly delimiter?: string;
    readonly headerRow?: number;
    readonly decimalMark?: DecimalMark;
    readonly dateOrder?: DateOrder;
  };
  /** As stored or sent, where that is known. */
  readonly bytes?: number;
  readonly columns: readonly PreviewColumn[];
  /** The first rows, with a cell for each column. */
  readonly rows: readonly (readonly Cell[])[];
  /** There are no more rows than these. */
  readonly isWhole: boolean;
  readonly ambiguities: readonly FileAmbiguity[];
  /** The broken lines among the first. */
  readonly problems: readonly { readonly position: string; readonly cause: string }[];
}
