import { z } from 'zod';
import { operandSchema } from '../browse.ts';
import type { Cell } from '../cell.ts';
import type { ErrorInfo } from '../errors.ts';
import { id, index } from './fields.ts';

/** Leads to a field inside a column's JSON, by members' names and arrays' indexes. */
const path = z.array(z.string()).optional();

export const columnRefSchema = z.union([
  /** By name, since a browser's columns move. `nth` tells apart those of one name. */
  z.object({ name: z.string(), nth: index, path }),
  /** What the grid shows of a row's record, or of its window. */
  z.object({ part: z.enum(['Time', 'Partition', 'Offset', 'Key', 'Window']), path }),
]);
export type ColumnRef = z.infer<typeof columnRefSchema>;

/** Of a long value, `cell` is only the start, and `digest` stands for the whole. */
const valueRefSchema = z.object({ cell: operandSchema.nullish(), digest: z.string().optional() });
export type ValueRef = z.infer<typeof valueRefSchema>;

const numberSchema = z.union([z.number(), z.object({ kind: z.literal('number'), text: z.string().max(4000) })]);
export type Numeric = z.infer<typeof numberSchema>;

/** `epoch` numbers are milliseconds, and `iso` is text that spells a time, measured in the same. */
const scaleSchema = z.enum(['number', 'epoch', 'iso']);
export type Scale = z.infer<typeof scaleSchema>;

const rowFilterSchema = z.discriminatedUnion('test', [
  z.object({ column: columnRefSchema, test: z.literal('is'), value: valueRefSchema }),
  /** `to` is exclusive. */
  z.object({
    column: columnRefSchema,
    test: z.literal('within'),
    scale: scaleSchema,
    from: numberSchema,
    to: numberSchema,
  }),
]);
export type RowFilter = z.infer<typeof rowFilterSchema>;

const sortColumnSchema = z.object({ column: columnRefSchema, descending: z.boolean() });
export type SortColumn = z.infer<typeof sortColumnSchema>;

/** A row must pass every filter. The first of `sort` counts most. */
export const shownSchema = z.object({
  filters: z.array(rowFilterSchema).max(200),
  sort: z.array(sortColumnSchema).max(200),
});
export type Shown = z.infer<typeof shownSchema>;

/** The rows of a result that pass some filters, in some order. */
export interface ViewStatus {
  /** Differs once the rows seen so far are gone. */
  readonly id: number;
  readonly filters: readonly RowFilter[];
  /** With any, even a log's rows move from one `version` to the next. `Row.number` tells which is which. */
  readonly sort: readonly SortColumn[];
  readonly version: number;
  readonly rowCount: number;
  /** As `RunStatus.above`. */
  readonly above: number;
  /** How far the first pass over the result has got, until it ends. */
  readonly progress?: number;
  readonly error?: ErrorInfo;
}

export type ValueKind = 'number' | 'text' | 'boolean' | 'json' | 'bytes';

export interface Histogram {
  readonly scale: Scale;
  /** One more than the counts: bar i runs from `edges[i]` up to `edges[i + 1]`. */
  readonly edges: readonly Numeric[];
  readonly counts: readonly number[];
}

/** Every figure is exact. */
export interface Profile {
  readonly rows: number;
  /** The result's version when its rows were taken, or the view's. */
  readonly version: number;
  readonly nulls: number;
  readonly missing: number;
  readonly kinds: Readonly<Partial<Record<ValueKind, number>>>;
  /** Without null and missing, like `top`. */
  readonly distinct: number;
  readonly top: readonly { readonly value: ValueRef; readonly count: number }[];
  /** Of the numbers if there are any, and otherwise of the text. */
  readonly extremes?: { readonly least: Cell; readonly greatest: Cell };
  readonly histogram?: Histogram;
}

export const profileCalls = {
  /** Of the rows that are shown. It cancels the run's last profile. */
  'profile.column': z.object({ runId: id, column: columnRefSchema }),
  'profile.cancel': z.object({ runId: id }),
  /** A row must pass them all. With none, the whole result is shown again. */
  'view.filter': z.object({ runId: id, filters: z.array(rowFilterSchema).max(200) }),
};

export interface ProfileOutputs {
  /** Nothing if it was cancelled. */
  'profile.column': Profile | undefined;
}
