import { z } from 'zod';
import type { ChartData, RecordsQuery } from '../chart.ts';
import { chartRequestSchema } from '../chart-settings.ts';
import { id } from './fields.ts';

/** `drawn` has the ids of the series that are on the screen. */
const drawingSchema = chartRequestSchema.extend({ drawn: z.array(z.string()).optional() });
export type Drawing = z.infer<typeof drawingSchema>;

/** One window of some of the series. */
const chartPickSchema = drawingSchema.extend({
  time: z.number(),
  end: z.number().optional(),
  chosen: z.array(z.string()),
});
export type ChartPick = z.infer<typeof chartPickSchema>;

export const chartCalls = {
  'chart.draw': z.object({ runId: id, drawing: drawingSchema }),
  'chart.records': z.object({ runId: id, pick: chartPickSchema }),
  /** Main asks where to save, so the window never names a path. */
  'chart.savePng': z.object({ suggestedName: z.string(), png: z.instanceof(Uint8Array) }),
};

export interface ChartOutputs {
  'chart.draw': ChartData;
  'chart.records': RecordsQuery;
  /** The path, unless the dialog was cancelled. */
  'chart.savePng': string | undefined;
}
