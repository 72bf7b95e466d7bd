import type { InferredSource } from '../../shared/calls/promote.ts';
import type { Decoders } from '../../shared/decoding.ts';
import { printType } from '../../shared/ksql/print/names.ts';
import { quoteForServer } from '../../shared/ksql/server-names.ts';
import { counted } from '../../shared/wording.ts';
import type { Source } from '../sources/source.ts';
import { inferColumns } from './infer-columns.ts';
import { timeEncodingOf } from './infer-time.ts';
import { sourceNameFor } from './names.ts';
import type { TopicProfile } from './profile.ts';
import { profileTopic } from './sample-topic.ts';

/**
 * A first draft of a stream over the topic. Every name keeps its spelling, as an INSERT would otherwise write fields in
 * upper case beside those that the topic's consumers know.
 */
export function inferSource(profile: TopicProfile, sampledBy: string): InferredSource {
  const { topic, value, count } = profile;
  const usage = { expected: () => undefined, keepsSpelling: () => true };
  const { keys, values, keyFormat, valueFormat, doubts } = inferColumns(profile, usage, true);
  const columns = [...keys, ...values].map((column) => ({
    name: quoteForServer(column.name),
    type: printType(column.type),
    isKey: keys.includes(column),
  }));
  const times = [...value.shape.members].flatMap(([name, shape]) => {
    const encoding = timeEncodingOf(value.scalarsAt(shape));
    const isText = values.find((column) => column.name === name)?.type.kind === 'STRING';
    return isText && encoding?.kind === 'text' ? { column: quoteForServer(name), format: encoding.pattern } : [];
  });
  const obstacle = value.encoding?.obstacle;
  const notes = [
    count === 0
      ? 'The topic has no records to infer columns from.'
      : `From ${counted(count, 'record')}, read ${sampledBy}.`,
    ...(obstacle ? [`The values ${obstacle}, which ksqlDB can read only whole.`] : []),
    ...doubts,
  ];
  const name = sourceNameFor(topic);
  return {
    draft: { name, kind: 'STREAM', topic, keyFormat, valueFormat, columns, timestamp: '', timestampFormat: '' },
    times,
    notes,
  };
}

export interface InferJob {
  readonly topic: string;
  readonly decoders?: Decoders | undefined;
  /** The connection's name. */
  readonly through: string;
}

export async function inferThrough(
  { topic, decoders, through }: InferJob,
  source: Source,
  signal: AbortSignal,
): Promise<InferredSource> {
  return inferSource(await profileTopic(topic, source, signal, decoders), `through ${through}`);
}
