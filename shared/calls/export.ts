import { z } from 'zod';
import { id, index } from './fields.ts';
import { columnRefSchema } from './profiles.ts';

const selectionSchema = z.object({
  /** Of indexes as shown. `end` is exclusive. */
  spans: z.array(z.object({ start: index, end: index })),
  /** The `above` that the indexes go by, since more rows may have been added at the top. */
  above: index,
  /** The id of the view whose rows they are. */
  view: index.optional(),
  /** By default the result's own. */
  columns: z.array(columnRefSchema).min(1).optional(),
});
export type Selection = z.infer<typeof selectionSchema>;

const textRequestSchema = z.object({
  selection: selectionSchema,
  format: z.enum(['tsv', 'json', 'markdown']),
  /** Whether TSV starts with the columns' names. */
  header: z.boolean().optional(),
});
export type TextRequest = z.infer<typeof textRequestSchema>;

/** Whether epoch milliseconds that the grid shows as times are written as times. Excel always gets times. */
const timestamps = z.boolean().optional();

const fileFormatSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('csv'), separator: z.enum([',', ';', '\t', '|']), timestamps }),
  z.object({ kind: z.literal('excel'), separator: z.enum([',', ';']) }),
  z.object({ kind: z.literal('ndjson'), timestamps }),
  z.object({ kind: z.literal('parquet'), timestamps }),
]);
export type FileFormat = z.infer<typeof fileFormatSchema>;

const exportRequestSchema = z.object({
  format: fileFormatSchema,
  rows: z.union([z.enum(['all', 'filtered']), selectionSchema]),
  /** Unless the selection has its own. By default the result's. */
  columns: selectionSchema.shape.columns,
});
export type ExportRequest = z.infer<typeof exportRequestSchema>;

export type ExportOutcome =
  { readonly kind: 'saved'; readonly path: string; readonly rows: number } | { readonly kind: 'cancelled' };

export const exportCalls = {
  /** Main asks where to save, so the window never names a path. */
  'run.export': exportRequestSchema.extend({ runId: id, suggestedName: z.string().max(200) }),
  'run.cancelExport': z.object({ runId: id }),
  /** Selected cells, for the clipboard. It is refused past the limit on copied text. */
  'result.text': textRequestSchema.extend({ runId: id }),
};

export interface ExportOutputs {
  'run.export': ExportOutcome;
  'result.text': { text: string; rows: number };
}
