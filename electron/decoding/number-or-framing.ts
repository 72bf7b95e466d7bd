import type { Side } from '../../shared/decoding.ts';
import { withoutContext } from '../../shared/subjects.ts';
import { Undecodable } from '../serdes/undecodable.ts';
import { Unanswered } from './outage.ts';
import type { Payload } from './payloads.ts';
import { NO_REGISTRY, type TopicSchemas } from './topic-schemas.ts';

/** Numbers that spread over more apparent ids than this are not one topic's schemas. */
const MAX_IDS = 4;
/** Times in epoch milliseconds show larger ids. */
const SMALL_IDS = 2 ** 16;
const OF_A_TOPIC = /-(key|value)$/;

/** A mirrored topic has its origin's name behind a prefix, and a subject may be named for a record and not a topic. */
function mayServe(subject: string, ownSubject: string): boolean {
  const name = withoutContext(subject);
  return !OF_A_TOPIC.test(name) || name === ownSubject || ownSubject.endsWith(`.${name}`);
}

/** An 8-byte number from 2^24 up to 2^56 begins as a framed payload does. */
export function couldAllBeFramed(sample: readonly Payload[]): boolean {
  const ids = new Set(sample.map(({ schemaId }) => schemaId));
  return !ids.has(undefined) && ids.size <= MAX_IDS;
}

/**
 * They are framed only if every id resolves, to a schema that uses every byte and is not just another topic's. A
 * registry that does not answer is evidence of neither.
 */
export async function numberOrFraming(
  sample: readonly Payload[],
  side: Side,
  schemas: TopicSchemas,
): Promise<'number' | 'framing' | 'unknown'> {
  await schemas.fetchFor(sample);
  const ids = [...new Set(sample.map(({ schemaId }) => Number(schemaId)))];
  const faults = ids.map((id) => schemas.find(id)).filter((found) => found instanceof Undecodable);
  // With nobody to ask: keys are often numbers, and values seldom.
  if (faults[0] === NO_REGISTRY && side === 'value' && ids.every((id) => id < SMALL_IDS)) return 'framing';
  if (faults.length > 0) return faults.every((fault) => fault instanceof Unanswered) ? 'unknown' : 'number';
  if (!sample.every((payload) => schemas.fits(payload))) return 'number';
  for (const id of ids) {
    const subjects = await schemas.subjectsOf(id);
    if (subjects.length > 0 && !subjects.some((subject) => mayServe(subject, schemas.subject))) return 'number';
  }
  return 'framing';
}
