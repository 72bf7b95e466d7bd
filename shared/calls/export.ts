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

export const exportCalls = {
  /** Selected cells, for the clipboard. It is refused past the limit on copied text. */
  'result.text': textRequestSchema.extend({ runId: id }),
};

export interface ExportOutputs {
  'result.text': { text: string; rows: number };
}
