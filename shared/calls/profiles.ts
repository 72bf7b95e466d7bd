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

/** As it was typed. For a column of times, `time` is the moment that it names in the zone that the window showed. */
const typedSchema = z.object({ text: z.string(), time: z.number().optional() });
export type Operand = z.infer<typeof typedSchema>;

const conditionSchema = z.discriminatedUnion('test', [
  /** `differs` is the opposite of `equals`, so it holds for null and missing too. */
  z.object({
    column: columnRefSchema,
    test: z.enum(['equals', 'differs', 'contains', 'startsWith', 'matches', 'above', 'atLeast', 'below', 'atMost']),
    operand: typedSchema,
  }),
  /** Both ends are inclusive. */
  z.object({ column: columnRefSchema, test: z.literal('between'), operand: typedSchema, upTo: typedSchema }),
  /** Missing counts as null. */
  z.object({ column: columnRefSchema, test: z.enum(['isNull', 'isNotNull']) }),
]);
export type Condition = z.infer<typeof conditionSchema>;

/** `is` and `within` are what a profile counts by. */
const rowFilterSchema = z.discriminatedUnion('test', [
  ...conditionSchema.options,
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
  /** Of a large sorted log: how many rows the result had when it was sorted. Later ones wait for a refresh. */
  readonly asOf?: number;
  /** How far the first pass over the result has got, or a refresh, until it ends. */
  readonly progress?: number;
  readonly error?: ErrorInfo;
}

/** Text in any of some columns, in any case. Times are matched as they are shown, in UTC or in the system's zone. */
const soughtSchema = z.object({ text: z.string().min(1), columns: z.array(columnRefSchema), utc: z.boolean() });
export type Sought = z.infer<typeof soughtSchema>;

export interface FindStatus extends Pick<ViewStatus, 'progress' | 'error'> {
  readonly text: string;
  /** Of the rows shown that hold the text. */
  readonly count: number;
}

export interface Match {
  /** An index as shown. `key` leaves out the rows above, and so stays the same when more are added there. */
  readonly row: number;
  readonly key: number;
  /** The first that holds the text. */
  readonly column: ColumnRef;
  /** From 0, among the matches. */
  readonly ordinal: number;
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
  /** Filters and sorts by those of the columns that the result has, or comes to have. */
  'view.show': z.object({ runId: id, shown: shownSchema }),
  /** Fails if the condition cannot be used, as for a faulty pattern. */
  'view.check': z.object({ runId: id, condition: conditionSchema }),
  'view.refresh': z.object({ runId: id }),
  /** With nothing sought, the search ends. */
  'view.find': z.object({ runId: id, sought: soughtSchema.optional() }),
  /** The next match after the row whose key is `from`. */
  'view.match': z.object({ runId: id, from: z.int().optional(), backwards: z.boolean() }),
};

export interface ProfileOutputs {
  /** Nothing if it was cancelled. */
  'profile.column': Profile | undefined;
  'view.match': Match | undefined;
}
