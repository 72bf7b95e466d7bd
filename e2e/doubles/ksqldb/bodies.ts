import { z } from 'zod';
import { BAD_REQUEST, Refusal } from './refusal.ts';

const settings = z.record(z.string(), z.unknown()).nullish();

/** The fields of all requests. Each endpoint reads its own, and so ignores the others. */
const bodySchema = z.looseObject({
  ksql: z.string().nullish(),
  sql: z.string().nullish(),
  streamsProperties: settings,
  properties: settings,
  sessionVariables: settings,
  commandSequenceNumber: z.number().nullish(),
  queryId: z.string().nullish(),
  target: z.string().nullish(),
});

export type Body = z.infer<typeof bodySchema>;

export function parseBody(text: string): Body {
  try {
    return bodySchema.parse(JSON.parse(text));
  } catch {
    throw new Refusal(BAD_REQUEST, 'Invalid JSON in request');
  }
}
