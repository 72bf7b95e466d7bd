import { z } from 'zod';
import { type PartitionProgress, type RecordDetail, recordFieldSchema } from '../browse.ts';
import { decodersSchema } from '../decoding.ts';
import { id, index } from './fields.ts';

export const VERSIONS_PER_CALL = 120;

const historyRequestSchema = z.object({
  /** As a query names it, so it may be on another connection. */
  topic: z.string(),
  /** The record whose history it is. */
  partition: index,
  offset: z.string().regex(/^\d{1,40}$/),
  /** What its versions have in common, if not its key. */
  field: recordFieldSchema.optional(),
  decoders: decodersSchema.optional(),
  uncommitted: z.boolean().optional(),
  askAboveBytes: z.number().positive().optional(),
});
export type HistoryRequest = z.infer<typeof historyRequestSchema>;

/** There is none until the record itself has been read. */
export interface HistoryStatus {
  /** The record has no key, and no field was chosen. */
  readonly needsField: boolean;
  readonly versions: number;
  /** Which of them the record is, once it has been come upon. */
  readonly own?: number;
  readonly partitions: readonly PartitionProgress[];
}

export interface Version {
  /** In the source's own terms: "partition 2, offset 17" or "line 18". */
  readonly position: string;
  readonly timestamp: number | null;
  readonly tombstone: boolean;
  /** Left out of a list where it is large. */
  readonly record?: RecordDetail;
}

/** A history is a run, so the `run.` calls stop and close it. */
export const historyCalls = {
  /** A browse's row gives the record even where the topic has since lost it. */
  'history.start': z.object({
    runId: id,
    connectionId: id,
    request: historyRequestSchema,
    browsed: z.object({ runId: id, row: index }).optional(),
  }),
  'history.record': z.object({ runId: id }),
  /** Oldest first. `whole` includes large records. */
  'history.versions': z.object({ runId: id, start: index, count: index.max(VERSIONS_PER_CALL), whole: z.boolean() }),
};

export interface HistoryOutputs {
  'history.record': RecordDetail | undefined;
  'history.versions': readonly Version[];
}
