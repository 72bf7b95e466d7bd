import { RiffleError } from '../../shared/errors.ts';
import { didYouMean } from '../../shared/suggest.ts';
import type { Located, Source } from './source.ts';

export function findTopic<Topic extends { readonly name: string }>(topics: readonly Topic[], name: string): Topic {
  const topic = topics.find((candidate) => candidate.name === name);
  if (topic) return topic;
  const names = topics.map((candidate) => candidate.name);
  throw new RiffleError('UNKNOWN_TOPIC', `There is no topic "${name}".`, { hint: didYouMean(name, names) });
}

/** The partitions that a range asks for, out of the ascending `existing` ones. */
export function choosePartitions(topic: string, existing: readonly number[], wanted = existing): number[] {
  const unknown = wanted.find((partition) => !existing.includes(partition));
  if (unknown !== undefined) {
    const hint = existing.length === 1 ? 'Its only partition is 0.' : `Its partitions are 0 to ${existing.at(-1)}.`;
    throw new RiffleError('INVALID_RANGE', `${topic} has no partition ${unknown}.`, { hint });
  }
  return existing.filter((partition) => wanted.includes(partition));
}

/** Where a name lies, whether it is listed or not. */
export async function locateIn(source: Source, name: string, signal: AbortSignal): Promise<Located | undefined> {
  const isListed = (await source.listTopics(signal)).some((topic) => topic.name === name);
  return isListed ? { source, topic: name } : source.locate?.(name, signal);
}
