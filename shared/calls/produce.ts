import { z } from 'zod';
import { decodersSchema, type Side } from '../decoding.ts';
import {
  type Encoding,
  encodingSchema,
  type FileReading,
  fileReadingSchema,
  originSchema,
  type Position,
  type ResendPreview,
  type ResendStatus,
  recordDraftSchema,
  resendPlanSchema,
  type SetSummary,
} from '../produce.ts';
import { id } from './fields.ts';

/** The window makes up a `setId`. A set is fixed, then previewed, and then becomes the job of that id, or is released. */
export const produceCalls = {
  'produce.send': recordDraftSchema,
  'produce.outline': z.object({ connectionId: id, encoding: encodingSchema }),
  /** How the topic's newest records are written. */
  'produce.encodings': z.object({ connectionId: id, topic: z.string(), decoders: decodersSchema.optional() }),
  'resend.fixResult': z.object({ setId: z.uuid(), runId: id, origin: originSchema }),
  /** Main asks for the path. */
  'resend.chooseFile': z.object({}),
  /** Reads the file that was chosen last. Subjects are those of the connection's registry. */
  'resend.fixFile': z.object({ setId: z.uuid(), origin: originSchema, reading: fileReadingSchema }),
  'resend.preview': z.object({ setId: id, plan: resendPlanSchema }),
  /** The plan is the one that was previewed last. */
  'resend.start': z.object({ setId: id, plan: resendPlanSchema }),
  /** Also stops the work on it. Does nothing to one that has become a job. */
  'resend.release': z.object({ setId: id }),
  'resend.jobs': z.object({}),
  'resend.pause': z.object({ jobId: id }),
  'resend.resume': z.object({ jobId: id }),
  /** Cancels an unfinished job, and takes an ended one off the list. */
  'resend.discard': z.object({ jobId: id }),
};

export interface ProduceOutputs {
  'produce.send': Position;
  /** JSON to fill in, where there is a schema, and the messages of a Protobuf one. */
  'produce.outline': { example?: string; messages?: readonly string[] };
  'produce.encodings': Record<Side, Encoding>;
  'resend.fixResult': SetSummary;
  /** `lines` is what its first line looks like. Nothing if the user cancelled. */
  'resend.chooseFile': { name: string; lines: FileReading['lines'] } | undefined;
  'resend.fixFile': SetSummary;
  'resend.preview': ResendPreview;
  'resend.jobs': readonly ResendStatus[];
}

export interface ProduceEvents {
  'resend.fixing': { setId: string; fraction: number };
  'resend.changed': { jobs: readonly ResendStatus[] };
}
