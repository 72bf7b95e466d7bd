import type { TopicRules } from '../../sources/destination.ts';
import { describeConfiguration } from '../admin/topics.ts';
import type { WriteContext } from './persist.ts';

export async function readRules(context: WriteContext, topic: string): Promise<TopicRules> {
  const settings = new Map((await describeConfiguration(context, topic)).map(({ name, value }) => [name, value]));
  const limit = (name: string): number | undefined => {
    const value = Number(settings.get(name) ?? -1);
    return value >= 0 ? value : undefined;
  };
  const policy = settings.get('cleanup.policy') ?? 'delete';
  // Before Kafka 3.6, one setting stood for both directions.
  const eitherWay = limit('message.timestamp.difference.max.ms') ?? Infinity;
  return {
    maxBatchBytes: limit('max.message.bytes'),
    compacted: policy.includes('compact'),
    retentionMillis: policy.includes('delete') ? limit('retention.ms') : undefined,
    maxMillisBefore: Math.min(eitherWay, limit('message.timestamp.before.max.ms') ?? Infinity),
    maxMillisAfter: Math.min(eitherWay, limit('message.timestamp.after.max.ms') ?? Infinity),
    restamps: settings.get('message.timestamp.type') === 'LogAppendTime',
  };
}
