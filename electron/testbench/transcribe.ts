import { RiffleError, unlessRefused } from '../../shared/errors.ts';
import { topicAsStream } from '../../shared/ksql/check/declare.ts';
import { splitStatements } from '../../shared/ksql/script.ts';
import { decodeBenchRecord, encodeBenchRecord, type TopicLayout } from '../engine/bench-records.ts';
import { isTopicOf, layoutOfSource } from '../engine/simulate.ts';
import { Analysis } from '../language/analysis.ts';
import { Undecodable } from '../serdes/undecodable.ts';
import { parseJson } from './json-input.ts';
import type { StatedRecord } from './records.ts';

/** By the statements' declaration of the topic, if they have one. The rest of them may be half-written. */
export async function layoutOf(topic: string, statements: string): Promise<TopicLayout> {
  const { catalog } = await Analysis.after(statements, splitStatements(statements), { saved: [], mayConnect: false });
  const declared = catalog.declarations
    .flatMap((each) => (each.kind === 'createSource' ? (unlessRefused(() => catalog.source(each.name)) ?? []) : []))
    .find((definition) => isTopicOf(definition, topic));
  return layoutOfSource(declared ?? topicAsStream({ text: topic, quoted: true, span: { start: 0, end: 0 } }, catalog));
}

function sameBytes(one: Uint8Array | null, other: Uint8Array | null): boolean {
  return one && other ? Buffer.compare(one, other) === 0 : one === other;
}

/** The record as a test states it, or `undefined` unless that gives the same bytes back, white space in JSON aside. */
export function transcribe(
  topic: string,
  key: Buffer | null,
  value: Buffer | null,
  layout: TopicLayout,
): StatedRecord | undefined {
  try {
    const stated = decodeBenchRecord(topic, { key, value }, layout);
    const again = encodeBenchRecord(stated, layout);
    if (!sameBytes(key, again.key) || !sameBytes(value, again.value)) return undefined;
    return { ...stated, key: parseJson(stated.key).text, value: parseJson(stated.value).text };
  } catch (error) {
    if (error instanceof Undecodable || error instanceof RiffleError) return undefined;
    throw error;
  }
}
