import { z } from 'zod';

export const chartRequestSchema = z.object({
  /** A column's name. By default the first that can be drawn. */
  measure: z.string().optional(),
  /** The names of what tells series apart. By default all that the result is grouped by. */
  groupBy: z.array(z.string()).optional(),
  /** How many series are drawn by themselves. */
  top: z.number().int().min(1).max(12).optional(),
  /** For a measure of which the query does not say how it combines. */
  combine: z.enum(['sum', 'min', 'max', 'range']).optional(),
});
export type ChartRequest = z.infer<typeof chartRequestSchema>;

/** Saved with a tab. Names that its result lacks are passed over. */
export const chartSettingsSchema = chartRequestSchema.extend({
  view: z.enum(['Grid', 'Chart', 'Both', 'Plan']).optional(),
  kind: z.enum(['Line', 'Area', 'Bar', 'Stacked']).optional(),
  /** The ids of the series that are switched off. */
  hidden: z.array(z.string()).optional(),
});
export type ChartSettings = z.infer<typeof chartSettingsSchema>;
