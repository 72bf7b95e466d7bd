import { z } from 'zod';
import type { Entity } from '../server.ts';
import type { Outcome } from './progress.ts';
import type { Step } from './steps.ts';

const text = z.string().optional().catch(undefined);

/** What any entity may say of how its statement went. */
const verdictSchema = z.object({
  '@type': z.string(),
  message: text,
  warnings: z.array(z.object({ message: z.string() })).catch([]),
  commandStatus: z.object({ message: text, queryId: text }).optional().catch(undefined),
  wasTerminated: z.boolean().optional().catch(undefined),
});

export function sequenceNumberOf(entities: readonly Entity[]): number | undefined {
  const numbers = entities.map(({ commandSequenceNumber }) => Number(commandSequenceNumber ?? Number.NaN));
  // A command that had nothing to do is answered with -1.
  return numbers.findLast((number) => number >= 0);
}

export function outcomeOf({ kind, verb }: Step, entities: readonly Entity[]): Outcome {
  if (kind === 'setting') return { state: 'done', message: 'It holds for the statements that follow.' };
  if (verb === 'INSERT' && entities.length === 0) return { state: 'done', message: 'The row is inserted.' };
  const verdicts = entities.map((entity) => verdictSchema.parse(entity));
  const warnings = verdicts.flatMap((verdict) => [
    ...(verdict['@type'] === 'warning_entity' ? [verdict.message ?? ''] : []),
    ...(verdict.wasTerminated === false ? ['The query was not terminated.'] : []),
    ...verdict.warnings.map(({ message }) => message),
  ]);
  const command = verdicts.find(({ commandStatus }) => commandStatus)?.commandStatus;
  const message = [command?.message, ...warnings].filter(Boolean).join(' ') || undefined;
  return { state: warnings.length > 0 ? 'warning' : 'done', message, queryId: command?.queryId };
}
