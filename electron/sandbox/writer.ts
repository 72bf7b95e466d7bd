import { RiffleError } from '../../shared/errors.ts';
import { findTopic } from '../sources/lookup.ts';
import type { TopicWriter } from '../sources/writer.ts';
import { checkTopicName, stamp } from '../sources/writing.ts';
import { createSandboxSource } from './source.ts';
import { createWrittenSource } from './written-source.ts';
import type { WrittenStore } from './written-store.ts';

export function createSandboxWriter(store: WrittenStore, signal: AbortSignal): TopicWriter {
  async function prepare(topic: string, create?: 'stream' | 'table'): Promise<void> {
    checkTopicName(topic);
    const builtIn = await createSandboxSource().listTopics(signal);
    if (builtIn.some(({ name }) => name === topic)) {
      throw new RiffleError(
        'WRITE_REFUSED',
        `The Sandbox makes the records of "${topic}" itself, and takes no others.`,
        {
          hint: 'Write to a topic with a new name.',
        },
      );
    }
    if (create) store.create(topic);
    else findTopic(await createWrittenSource(store).listTopics(signal), topic);
  }
  return {
    prepare,
    async write(topic, records) {
      await prepare(topic);
      store.append(topic, stamp(records));
    },
  };
}
