import { z } from 'zod';
import { browseRequestSchema, type RecordDetail, topicViewSchema, type Volume } from '../browse.ts';
import { id, index } from './fields.ts';

/**
 * A browse is a run, so the `run.` calls stop, close, page and export it. Its columns are Timestamp, Partition, Offset,
 * Key, the chosen fields, Value and Headers.
 */
export const browseCalls = {
  'browse.start': z.object({ runId: id, connectionId: id, request: browseRequestSchema }),
  /** Shows the records that were found in another way, without reading them again. */
  'browse.show': topicViewSchema.pick({ columns: true, decoders: true }).extend({ runId: id }),
  /** Nothing is missed meanwhile: reading goes on from where it paused. */
  'browse.pause': z.object({ runId: id, paused: z.boolean() }),
  'browse.record': z.object({ runId: id, row: index }),
  /** Main asks for the path. */
  'browse.saveBytes': z.object({ runId: id, row: index, side: z.enum(['key', 'value']) }),
  /** Without times, over all that the topic retains. */
  'browse.volume': z.object({
    connectionId: id,
    topic: z.string(),
    partitions: z.array(index).optional(),
    times: z.object({ from: z.number(), to: z.number() }).optional(),
    buckets: index.min(1).max(200),
  }),
  'browse.asQuery': z.object({ connectionId: id, request: browseRequestSchema }),
};

export interface BrowseOutputs {
  'browse.record': RecordDetail;
  /** The path, unless the user cancelled. */
  'browse.saveBytes': string | undefined;
  'browse.volume': Volume;
  /** `omitted` names what ksql cannot express. */
  'browse.asQuery': { text: string; omitted: readonly string[] };
}
