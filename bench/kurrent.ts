import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { startKurrentDouble } from '../e2e/doubles/kurrent.ts';
import { MemoryEventStore } from '../electron/events/memory/memory-store.ts';
import { outputFolder } from '../scripts/build/freshness.mjs';
import { SetupError, say } from '../scripts/commands.ts';
import { ALL } from '../shared/events.ts';
import { Tally, type TimedRead } from './event-tally.ts';
import { median } from './report.ts';

/** The double holds the events in memory, and its answers too. */
const RECORDS_PER_EVENT = 5;
const SMALL_STREAMS = 1000;
const TYPES = ['OrderPlaced', 'ItemAdded', 'PaymentTaken', 'OrderShipped'];
const CLIENTS = ['riffle', 'official'] as const;

interface Subject {
  readonly stream: string;
  readonly events: number;
  readonly streamOf: (index: number) => string;
}

interface Run extends TimedRead {
  readonly doubleCpuSeconds: number;
}

/** Gives the answer that a read of all the events must come to. */
async function fill(store: MemoryEventStore, { events, streamOf }: Subject): Promise<string> {
  const { signal } = new AbortController();
  const tally = new Tally();
  for (let index = 0; index < events; index++) {
    const data = {
      customer: `customer-${(index * 7919) % 100_003}`,
      sku: `SKU-${index % 5000}`,
      quantity: 1 + (index % 9),
      amount: ((index * 3571) % 50_000) / 100,
      ship: { city: index % 4 === 0 ? 'São Paulo' : `City ${index % 400}`, express: index % 3 === 0 },
    };
    const metadata = { $correlationId: randomUUID() };
    const event = { id: randomUUID(), type: TYPES[index % TYPES.length] ?? '', isJson: true };
    const bytes = { data: Buffer.from(JSON.stringify(data)), metadata: Buffer.from(JSON.stringify(metadata)) };
    const outcome = await store.append(streamOf(index), [{ ...event, ...bytes }], 'any', signal);
    if (outcome.kind === 'appended') tally.add({ ...event, ...outcome }, streamOf(index), data, metadata);
  }
  return String(tally);
}

async function compare(subject: Subject, rounds: number): Promise<string> {
  const store = new MemoryEventStore();
  const answer = await fill(store, subject);
  const double = await startKurrentDouble({ store, replaysReads: true });

  async function read(client: (typeof CLIENTS)[number]): Promise<Run> {
    const program = join(outputFolder('bench'), `kurrent-${client}.js`);
    const before = process.cpuUsage();
    const { stdout } = await promisify(execFile)(process.execPath, [program, double.connectionString, subject.stream]);
    const { user, system } = process.cpuUsage(before);
    const run: TimedRead = JSON.parse(stdout);
    if (run.answer !== answer) throw new SetupError(`The ${client} client read ${run.answer}, and not ${answer}.`);
    return { ...run, doubleCpuSeconds: (user + system) / 1e6 };
  }

  const runs: Record<(typeof CLIENTS)[number], Run[]> = { riffle: [], official: [] };
  try {
    // Untimed: the double encodes its answer to each client once, and from then on only sends it.
    for (const client of CLIENTS) await read(client);
    for (let round = 0; round < rounds; round++) {
      for (const client of round % 2 === 0 ? CLIENTS : CLIENTS.toReversed()) {
        const run = await read(client);
        say(`  ${subject.stream}, ${client}: ${run.seconds.toFixed(2)} s`);
        runs[client].push(run);
      }
    }
  } finally {
    await double.stop();
  }

  const middle = (of: Run[], measure: Exclude<keyof Run, 'answer'>): number => median(of.map((run) => run[measure]));
  const ratio = (measure: 'seconds' | 'cpuSeconds'): string =>
    `${(middle(runs.official, measure) / middle(runs.riffle, measure)).toFixed(2)}x`;
  const rates = (of: Run[]): string => of.map(({ seconds }) => Math.round(subject.events / seconds / 1000)).join(', ');
  const load = (of: Run[]): string => `${Math.round((100 * middle(of, 'doubleCpuSeconds')) / middle(of, 'seconds'))}%`;
  return [
    `${subject.events.toLocaleString('en')} events of ${subject.stream} came from the KurrentDB double`,
    `at ${rates(runs.riffle)} thousand a second through Riffle's client, and ${rates(runs.official)} through the official one.`,
    `Riffle's speed is ${ratio('seconds')} (${ratio('cpuSeconds')} by CPU time).`,
    `The double took ${load(runs.riffle)} and ${load(runs.official)} of a core. Both answers are right.`,
  ].join(' ');
}

/** Reads one long stream, and `$all` over many short ones, with each client in a process of its own. */
export async function timeKurrent(records: number, rounds: number): Promise<string[]> {
  const events = Math.ceil(records / RECORDS_PER_EVENT);
  return [
    await compare({ stream: 'orders', events, streamOf: () => 'orders' }, rounds),
    await compare({ stream: ALL, events, streamOf: (index) => `order-${index % SMALL_STREAMS}` }, rounds),
  ];
}
