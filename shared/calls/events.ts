import { z } from 'zod';
import type { Cell } from '../cell.ts';
import type { ReadEvent } from '../events.ts';
import { streamViewSchema } from '../stream-view.ts';
import { id, index } from './fields.ts';

/** With `wait`, a stream that does not exist is followed, and no failure. */
const streamRequestSchema = streamViewSchema.extend({ wait: z.boolean().optional() });
export type StreamRequest = z.infer<typeof streamRequestSchema>;

const command = z.enum(['follow', 'unfollow', 'loadMore', 'loadRest', 'stopLoading']);
export type StreamCommand = z.infer<typeof command>;

/** A view of a stream is a run, so the `run.` calls page, export and close it. Asking for rows makes it read ahead. */
export const eventCalls = {
  'events.browse': z.object({ runId: id, connectionId: id, request: streamRequestSchema }),
  'events.steer': z.object({ runId: id, command }),
  /** `key` is the row's index less `RunStatus.above`. */
  'events.event': z.object({ runId: id, key: z.number().int() }),
  /** Whole, where a row has it shortened. */
  'events.cell': z.object({ runId: id, key: z.number().int(), column: index }),
};

export interface EventOutputs {
  'events.event': ReadEvent;
  'events.cell': Cell;
}
