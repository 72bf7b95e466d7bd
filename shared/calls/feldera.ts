import { z } from 'zod';
import { PIPELINE_ACTIONS, type Pipeline, type PipelineStats, type PipelineStatus } from '../feldera.ts';
import { id } from './fields.ts';

const server = z.object({ connectionId: id });
const named = server.extend({ name: z.string().min(1) });

export const felderaCalls = {
  'feldera.pipelines': server,
  /** Cheap enough to poll. */
  'feldera.status': named,
  'feldera.pipeline': named,
  'feldera.stats': named,
  /** Answers once the server has taken the order. A `delete` stops and clears first, and answers when it is done. */
  'feldera.act': named.extend({ action: z.enum(PIPELINE_ACTIONS) }),
  /** `replaces` is the program that the user has seen on the server. Without it, a pipeline is created. */
  'feldera.save': named.extend({ code: z.string(), replaces: z.string().optional() }),
};

export type SaveOutcome = { readonly kind: 'saved' } | { readonly kind: 'conflict'; readonly theirs: string };

export interface FelderaOutputs {
  /** In order of name. */
  'feldera.pipelines': readonly PipelineStatus[];
  'feldera.status': PipelineStatus;
  'feldera.pipeline': Pipeline;
  'feldera.stats': PipelineStats;
  'feldera.save': SaveOutcome;
}

export interface FelderaEvents {
  /** Riffle has written to the pipeline, or tried to. */
  'feldera.changed': { connectionId: string; name: string };
}
