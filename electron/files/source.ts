import type { FileSource } from '../../shared/files.ts';
import { findTopic } from '../sources/lookup.ts';
import type { Source } from '../sources/source.ts';
import type { Input } from './input.ts';
import { openInput } from './open-input.ts';
import { checkFileRange, readNdjson } from './read.ts';

export interface FileSettings {
  readonly kind: 'files';
  /** Each is a topic of one partition. */
  readonly files: readonly FileSource[];
}

export function createFileSource({ files }: FileSettings): Source {
  // A file is opened once, because a pipe has no second opening and a restarted run must see the same bytes.
  const inputs = new Map<string, Promise<Input>>();
  return {
    listTopics: async () => files.map(({ name }) => ({ name, partitions: 1, internal: false })),
    async read({ topic, range }, signal) {
      const { path } = findTopic(files, topic);
      checkFileRange(topic, range);
      const input = inputs.get(path) ?? openInput(path);
      inputs.set(path, input);
      return readNdjson(await input, range, signal);
    },
    async close() {
      await Promise.allSettled([...inputs.values()].map(async (input) => (await input).close()));
      inputs.clear();
    },
  };
}
