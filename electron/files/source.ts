import { createHash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { isUrl } from '../../shared/file-choices.ts';
import type { FileSource } from '../../shared/files.ts';
import { findTopic } from '../sources/lookup.ts';
import type { Source } from '../sources/source.ts';
import { anySignal, untilAborted } from '../system/signals.ts';
import type { Input } from './bytes/input.ts';
import { openInput } from './bytes/open-input.ts';
import { OpenFile } from './open-file.ts';
import { checkFileRange } from './range.ts';
import { readFile } from './read.ts';

export interface FileSettings {
  readonly kind: 'files';
  /** Each is a topic of one partition. */
  readonly files: readonly FileSource[];
}

/** A digest, since a URL may hold a secret. A copy can keep the time of modification, but not that of change. */
async function stampOf(file: FileSource): Promise<string> {
  const stats = isUrl(file.path) ? undefined : await stat(file.path).catch(() => undefined);
  const state = [file, stats?.size, stats?.mtimeMs, stats?.ctimeMs, stats?.ino];
  return createHash('sha256').update(JSON.stringify(state)).digest('hex');
}

export function createFileSource({ files }: FileSettings): Source {
  const closed = new AbortController();
  const lifetime = anySignal(closed.signal);
  // A file is opened once, because a pipe has no second opening and a restarted run must see the same bytes.
  const inputs = new Map<string, Promise<Input>>();
  const opened = new Map<FileSource, OpenFile>();
  return {
    listTopics: async () => files.map(({ name }) => ({ name, partitions: 1, internal: false })),
    async read(request, signal) {
      const file = findTopic(files, request.topic);
      checkFileRange(file.name, request.range);
      const opening = inputs.get(file.path) ?? openInput(file.path, lifetime);
      inputs.set(file.path, opening);
      const input = await untilAborted(opening, signal);
      const open = opened.get(file) ?? new OpenFile(file, input, lifetime);
      opened.set(file, open);
      return readFile(open, request, anySignal(signal, lifetime));
    },
    async stamp(topic) {
      const file = files.find(({ name }) => name === topic);
      return file && stampOf(file);
    },
    async close() {
      closed.abort();
      await Promise.all([...opened.values()].map((file) => file.close()));
      await Promise.allSettled([...inputs.values()].map(async (input) => (await input).close()));
    },
  };
}
