import { expect, onTestFinished, vi } from 'vitest';
import { isActive, type RunStatus } from '../../../shared/run.ts';
import { AUTO } from '../../browse/testing/browsing.ts';
import { runQuery } from '../../engine/run-query.ts';
import { RunReport } from '../../results/run-report.ts';
import { createRunHost } from '../../runs/run-host.ts';
import { captured, storedValues } from '../../snapshot/store/testing/capturing.ts';
import type { Source, TopicRead } from '../../sources/source.ts';
import { createKafkaSource } from '../source.ts';

const PATIENCE_MILLIS = 120_000;

export const until = (holds: () => unknown) => vi.waitUntil(holds, { timeout: PATIENCE_MILLIS, interval: 10 });

export const range = (start: number, end: number) => Array.from({ length: end - start }, (_, index) => start + index);

/** Records of about 200 bytes, dealt out to `partitions` in turn. 6,000 take several fetches. */
export const numberedRecords = (start: number, end: number, partitions = [0]) =>
  range(start, end).map((n) => ({
    partition: partitions[n % partitions.length],
    value: JSON.stringify({ n, pad: '.'.repeat(180) }),
  }));

interface Reader {
  readonly name: string;
  status(): Pick<RunStatus, 'phase' | 'incomplete'>;
  /** The `n` of each record in its result. */
  numbers(): Promise<number[]>;
}

function hosted(name: string, source: Source, start: (host) => void): Reader {
  let status = { phase: { kind: 'starting' } };
  const host = createRunHost({ openSource: async () => source, runQuery }, (event) => {
    if (event.kind === 'status') status = event.status;
  });
  onTestFinished(() => host.close());
  start(host);
  const numbers = async () => {
    const { rows } = await host.rows(0, Number.MAX_SAFE_INTEGER);
    const column = status.columns.findIndex((each) => each.name.toLowerCase() === 'n');
    return rows.map(({ cells }) => cells[column]);
  };
  return { name, status: () => status, numbers };
}

function snapshot(source: Source, topic: string): Reader {
  const report = new RunReport();
  let ending;
  const taken = captured(source, { topic, report });
  taken.then(
    () => (ending = { kind: 'done' }),
    ({ code, message }) => (ending = { kind: 'failed', error: { code, message } }),
  );
  return {
    name: 'snapshot',
    status: () => ({ phase: ending ?? report.phase, incomplete: report.incomplete }),
    numbers: async () => (await storedValues((await taken).manifest)).map((value) => JSON.parse(value).n),
  };
}

/** Its reads ask for nothing after their first fetch, until `released`. */
function heldBack(source: Source, released: Promise<void>, reads: TopicRead[]): Source {
  return {
    ...source,
    async read(request, signal) {
      const read = await source.read(request, signal);
      // A query first takes a sample, with no listener.
      if (!request.listener) return read;
      const poll = read.poll.bind(read);
      let first: ReturnType<typeof poll> | undefined = poll(new Set(read.partitions));
      reads.push(read);
      read.poll = async (paused) => {
        const earlier = await first;
        first = undefined;
        await released;
        return earlier ?? poll(paused);
      };
      return read;
    },
  };
}

/**
 * Reads `numberedRecords` in every way at once. A query, a browser and a snapshot are held in mid-read until `release`,
 * and a live query and a live browser have caught up.
 */
export async function startReaders(bootstrap: string, topic: string) {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  onTestFinished(() => release());
  const reads: TopicRead[] = [];
  const open = () => {
    const source = createKafkaSource({ kind: 'kafka', bootstrap }, PATIENCE_MILLIS);
    onTestFinished(() => source.close());
    return source;
  };
  const held = () => heldBack(open(), released, reads);
  const queryAndBrowser = (kind: 'present' | 'live', source: () => Source) => {
    const range = { from: { kind: 'start' }, to: { kind } };
    const settings = { kind: 'kafka', bootstrap };
    const browse = { topic, range, filters: [], columns: [{ in: 'value', path: ['n'] }], decoders: AUTO };
    return [
      hosted(`query to ${kind}`, source(), (host) =>
        host.start(settings, { text: `SELECT n FROM \`${topic}\`;`, range }),
      ),
      hosted(`browser to ${kind}`, source(), (host) => host.browse(settings, browse)),
    ];
  };
  const bounded = [...queryAndBrowser('present', held), snapshot(held(), topic)];
  const live = queryAndBrowser('live', open);
  await untilPhase(live, 'live');
  await until(() => reads.filter((read) => read.estimatedBytes() > 0).length === bounded.length);
  for (const read of reads) expect(read.fraction()).toBeLessThan(1);
  return { bounded, live, all: [...bounded, ...live], release };
}

export async function untilPhase(readers: readonly Reader[], kind: RunStatus['phase']['kind']) {
  for (const { name, status } of readers) {
    await until(() => status().phase.kind === kind || !isActive(status().phase));
    expect([name, status().phase]).toEqual([name, expect.objectContaining({ kind })]);
  }
}

export async function sortedNumbers(reader: Reader) {
  return (await reader.numbers()).sort((a, b) => a - b);
}

/** The bounded readers end with the first `atStart` numbers, and the live ones come to hold `inAll`. None is incomplete. */
export async function expectEachOnce({ bounded, live }, atStart: number, inAll = atStart) {
  await untilPhase(bounded, 'done');
  for (const reader of live) await until(() => reader.status().rowCount >= inAll || !isActive(reader.status().phase));
  await untilPhase(live, 'live');
  for (const reader of [...bounded, ...live]) {
    expect(await sortedNumbers(reader), reader.name).toEqual(range(0, live.includes(reader) ? inAll : atStart));
    expect(reader.status().incomplete, reader.name).toBeUndefined();
  }
}
