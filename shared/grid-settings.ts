import { z } from 'zod';

const columnSettingsSchema = z.object({
  /** Made of the column's name, so that it still applies when the query gains or loses another. */
  key: z.string(),
  width: z.number().min(1).max(100_000).optional(),
  hidden: z.boolean().optional(),
  pinned: z.boolean().optional(),
  /** It is expanded, and these members, or indexes of an array, have columns after it. */
  fields: z.array(z.string()).optional(),
});
export type ColumnSettings = z.infer<typeof columnSettingsSchema>;

/** Only what the user changed. */
export const gridSettingsSchema = z.object({
  columns: z.array(columnSettingsSchema).optional(),
  /** Of keys. A column that it lacks stays after its usual neighbour. */
  order: z.array(z.string()).optional(),
});
export type GridSettings = z.infer<typeof gridSettingsSchema>;

export const timeZoneSchema = z.enum(['local', 'UTC']);
