import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { packKept } from '../../browse/kept-records.ts';
import { BROKER } from '../../kafka/testing/reading.ts';
import { WriteGate } from '../../runs/write-gate.ts';
import { WrittenStore } from '../../sandbox/written-store.ts';
import { unpackRecords } from '../../sources/packed-records.ts';
import { tempFolder } from '../../system/testing/temp-folder.ts';
import { openProducing } from '../producing.ts';

export const bytes = (content) => (content === null ? null : Buffer.from(content));
export const hex = (digits) => Buffer.from(digits.replaceAll(' ', ''), 'hex');
export const NULL = { kind: 'bytes', bytes: null };
export const typed = (text, encoding) => ({
  kind: 'typed',
  text,
  encoding: typeof encoding === 'string' ? { kind: encoding } : encoding,
});

export const kafka = (bootstrap = BROKER, registry = undefined) => ({
  kind: 'kafka',
  bootstrap,
  registry: registry && { url: registry.url },
});

/** Main's part, with writes allowed. `connections` may be edited meanwhile. */
export async function setUpProducing(connections = {}, jobsFolder = tempFolder()) {
  const written = new WrittenStore();
  const gate = new WriteGate({ openWriter: vi.fn(), onSwitch() {}, onCreate() {} });
  for (const id of Object.keys(connections)) gate.set(id, true);
  const producing = await openProducing({
    jobsFolder,
    written,
    patienceMillis: 300,
    notify() {},
    name: (id) => id,
    settings: (id) => connections[id] ?? { kind: 'sandbox' },
    permit: (id) => gate.permit(id),
  });
  const { resends } = producing;
  onTestFinished(async () => {
    gate.turnAllOff();
    for (const { id } of resends.statuses) await resends.pause(id);
  });
  const status = () => resends.statuses.at(-1);

  return {
    ...producing,
    gate,
    jobsFolder,
    status,
    /** The last job's status, once it has stopped for any reason. */
    stopped: () => vi.waitUntil(() => status().phase.kind !== 'sending' && status(), { timeout: 25_000, interval: 10 }),
    send: (draft) => producing.send({ key: NULL, value: NULL, headers: [], ...draft }),
    sandboxRecords: async (topic) => unpackRecords(Buffer.from((await written.fetch(topic, 0)).bytes)),

    /** From a double of a browser that has found these records. */
    async fixRecords(records, origin = {}, status = {}) {
      const packed = records.map(({ key = null, value = null, headers = [], ...rest }, offset) =>
        packKept({
          partition: 0,
          offset: BigInt(offset),
          timestamp: Date.now(),
          aborted: false,
          ...rest,
          key: bytes(key),
          value: bytes(value),
          headers: headers.map(([name, content]) => [name, bytes(content)]),
        }),
      );
      const result = {
        status: { rowCount: records.length, phase: { kind: 'done' }, ...status },
        records: async (start, count) => Buffer.concat(packed.slice(start, start + count)),
      };
      const from = { connectionId: 'a', topic: 'dead', plain: [], ...origin };
      return withSet((setId) => producing.fixResult(setId, from, result));
    },

    async fixText(text, reading = {}, connectionId = 'sandbox') {
      const path = join(tempFolder(), 'in.ndjson');
      writeFileSync(path, text);
      const lines = await producing.guessLines(path);
      const origin = { connectionId, topic: 'out', plain: [] };
      return withSet((setId) => producing.fixFile(setId, origin, path, { lines, ...reading }));
    },
  };

  async function withSet(fix) {
    const id = randomUUID();
    const summary = await fix(id);
    const planOf = (choices) => ({ partitions: 'keep', timestamps: 'keep', dropHeaders: [], ...choices });
    const preview = (choices) => resends.preview(id, planOf(choices));
    return {
      id,
      summary,
      preview,
      refusals: async (choices) => (await preview(choices)).refusals.map(({ message }) => message),
      async start(choices) {
        await preview(choices);
        await resends.start(id, planOf(choices));
      },
    };
  }
}
