import { setImmediate as nextTurn } from 'node:timers/promises';
import { attributeText } from '../../../shared/edn/lexer.ts';
import { RiffleError } from '../../../shared/errors.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { latestRows } from '../latest.ts';
import type { NamedSnapshot, SnapshotContext } from '../snapshot.ts';
import type { FactBlock } from './facts.ts';
import { Loader, tooManyFacts } from './loader.ts';
import type { Query } from './query.ts';
import { suggestion } from './terms.ts';
import { topicsOf } from './topics.ts';
import { RECORD_PREFIX } from './vocabulary.ts';

/** Between these, the process answers. */
const RECORDS_AT_ONCE = 2000;

interface Topic extends NamedSnapshot {
  /** Its `:kafka.record/topic`, which is spelt as in the query. */
  readonly label: string;
  readonly rows: ReadonlySet<number> | undefined;
}

/** Opens them all first, so that too many records are refused before any is turned into facts. */
async function openTopics(query: Query, leastFacts: number, context: SnapshotContext): Promise<Topic[]> {
  const { named, open } = topicsOf(query);
  const topics: Topic[] = [];
  let room = Math.floor(LIMITS.datalogFacts.max / leastFacts);
  for (const label of new Set([...named.keys(), ...(open ? [...(await context.snapshots.names())].sort() : [])])) {
    if (!named.has(label) && topics.some(({ name }) => name === label)) continue;
    const opened = await context.snapshots
      .open(label, { most: { records: room, refusal: tooManyFacts } })
      .catch((error: unknown) => {
        if (!(error instanceof RiffleError) || error.code !== 'UNKNOWN_TOPIC') throw error;
        throw new RiffleError(error.code, error.message, { hint: error.hint, span: named.get(label) });
      });
    const { name, snapshot, latest } = opened;
    const rows = latest && (await latestRows(snapshot, latest, context, name));
    room -= rows?.size ?? snapshot.summary.records;
    if (room < 0) throw tooManyFacts();
    topics.push({ ...opened, label, rows });
  }
  return topics;
}

/** By partition, so that entities are numbered alike however the partitions arrived. */
async function blocksOf({ label, snapshot, rows }: Topic, loader: Loader, signal: AbortSignal): Promise<FactBlock[]> {
  const blocks: [partition: number, block: FactBlock][] = [];
  let row = 0;
  for await (const batch of snapshot.records(signal)) {
    const indexes = Array.from({ length: batch.count }, (_, index) => index).filter(
      (index) => rows?.has(row + index) ?? true,
    );
    row += batch.count;
    for (let start = 0; start < indexes.length; start += RECORDS_AT_ONCE) {
      blocks.push([batch.partition, loader.load(label, batch, indexes.slice(start, start + RECORDS_AT_ONCE))]);
      await nextTurn();
      signal.throwIfAborted();
    }
  }
  return blocks.sort(([one], [other]) => one - other).map(([, block]) => block);
}

function reportAbsent({ attributes }: Query, { found, met, records }: Loader, { report }: SnapshotContext): void {
  for (const { index, name, span } of records > 0 ? attributes : []) {
    if (found.has(index) || name.startsWith(RECORD_PREFIX)) continue;
    const message = `No record has ${attributeText(name)}.`;
    const hint = suggestion(name, met, attributeText);
    if (hint) throw new RiffleError('UNKNOWN_COLUMN', message, { hint, span });
    report.setNotice(`attribute ${name}`, message);
  }
}

export async function loadFacts(
  query: Query,
  context: SnapshotContext,
): Promise<{ blocks: FactBlock[]; fields: string[] }> {
  const loader = new Loader(query);
  const blocks: FactBlock[][] = [];
  for (const topic of await openTopics(query, loader.leastFacts, context))
    blocks.push(await blocksOf(topic, loader, context.signal));
  reportAbsent(query, loader, context);
  return { blocks: blocks.flat(), fields: [...loader.fields.keys()] };
}
