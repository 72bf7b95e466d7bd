import { type ErrorInfo, toErrorInfo } from '../../../shared/errors.ts';
import type { ResendPlan, ResendPreview, SetSummary } from '../../../shared/produce.ts';
import { counted, groupDigits } from '../../../shared/wording.ts';
import { sizeAlone } from '../../kafka/write/batch.ts';
import { SCHEMA_ID_HEADER } from '../../registry/framing.ts';
import type { Destination, TopicRules } from '../../sources/destination.ts';
import { missingPartitions } from '../../sources/writing.ts';
import type { Clusters } from '../clusters.ts';
import { checkSchemaIds } from '../schema-check.ts';
import { placeRecords } from './placing.ts';
import { RecordFile } from './record-file.ts';
import type { RecordSet } from './record-set.ts';

const USE_NOW = 'Set Timestamps to Now.';

/** What has been found wrong so far. */
class Findings {
  readonly refusals: ErrorInfo[] = [];
  readonly warnings: ResendPreview['warnings'][number][] = [];

  refuse(message: string, hint: string): void {
    this.refusals.push({ code: 'WRITE_REFUSED', message, hint });
  }

  warn(message: string, hint?: string): void {
    this.warnings.push({ message, hint });
  }
}

/** Finds what would go wrong, before anything is sent. */
export async function previewResend(
  clusters: Clusters,
  set: RecordSet,
  plan: ResendPlan,
  destination: Destination,
  signal: AbortSignal,
): Promise<ResendPreview> {
  const found = new Findings();
  const { summary, keyless } = set;
  const { partitions } = destination;

  const kept = plan.partitions === 'keep' ? summary.partitions.map(({ partition }) => partition) : [];
  const missing = missingPartitions(
    plan.topic,
    partitions,
    typeof plan.partitions === 'number' ? [plan.partitions] : kept,
  );
  if (missing) found.refusals.push(toErrorInfo(missing));

  const { origin, coverage } = set.supply;
  // A file has no coverage, and its origin is only where it was encoded for.
  if (coverage && origin.connectionId === plan.connectionId && origin.topic === plan.topic) {
    found.warn(`The records come from "${plan.topic}", which will then hold each of them twice.`);
  }

  const rules = await destination.rules().catch((error: unknown): TopicRules => {
    signal.throwIfAborted();
    found.warn(`The limits and the retention of "${plan.topic}" are not checked.`, toErrorInfo(error).message);
    return {};
  });
  if (rules.compacted && keyless) {
    found.refuse(
      `"${plan.topic}" is compacted, and takes no record without a key. There ${keyless.count === 1 ? 'is one' : `are ${groupDigits(keyless.count)}, the first`} at ${keyless.first}.`,
      'Leave those out, or choose another topic.',
    );
  }
  if (plan.timestamps === 'keep' && summary.times) checkTimes(summary.times, plan.topic, rules, found);
  await checkSizes(set, plan, rules, found, signal);

  for (const ids of Object.values(set.schemaIds)) {
    const header = SCHEMA_ID_HEADER[ids.side];
    const headerDropped = plan.dropHeaders.includes(header);
    if (headerDropped) found.warn(`Without ${header}, no consumer can find the schema of the ${ids.side}s.`);
    const journey = { origin, to: plan, headerDropped };
    await checkSchemaIds(clusters, ids, journey, signal).catch((error: unknown) => {
      signal.throwIfAborted();
      found.refusals.push(toErrorInfo(error));
    });
  }
  return { partitions, refusals: found.refusals, warnings: found.warnings };
}

function checkTimes(times: NonNullable<SetSummary['times']>, topic: string, rules: TopicRules, found: Findings): void {
  if (rules.restamps) {
    found.warn(`"${topic}" gives each record the time at which it arrives, so timestamps are not kept.`);
    return;
  }
  const { maxMillisBefore = Infinity, maxMillisAfter = Infinity, retentionMillis = Infinity } = rules;
  const now = Date.now();
  if (now - times.earliest > maxMillisBefore) {
    found.refuse(`The oldest record is older than "${topic}" accepts (message.timestamp.before.max.ms).`, USE_NOW);
  } else if (now - times.earliest > retentionMillis) {
    const which = now - times.latest > retentionMillis ? 'All the' : 'Some';
    found.warn(`${which} records are past the retention of "${topic}", and may be deleted within minutes.`, USE_NOW);
  }
  if (times.latest - now > maxMillisAfter) {
    found.refuse(
      `The newest record is further ahead than "${topic}" accepts (message.timestamp.after.max.ms).`,
      USE_NOW,
    );
  }
}

async function checkSizes(
  set: RecordSet,
  plan: ResendPlan,
  { maxBatchBytes = Infinity }: TopicRules,
  found: Findings,
  signal: AbortSignal,
): Promise<void> {
  if (set.largest <= maxBatchBytes) return;
  // Without the headers that are dropped, it may fit after all.
  await RecordFile.use(set.folder, async (file) => {
    for (let start = 0; start < file.size; ) {
      signal.throwIfAborted();
      const end = await file.pageEnd(start);
      const records = await file.records(start, end);
      const sizes = placeRecords(records, 0, plan, 1).map(sizeAlone);
      const index = sizes.findIndex((size) => size > maxBatchBytes);
      const [record, size = 0] = [records[index], sizes[index]];
      if (record) {
        return found.refuse(
          `The record at ${set.supply.place(record)} has ${counted(size, 'byte')}, and "${plan.topic}" takes at most ${groupDigits(maxBatchBytes)}.`,
          "Leave it out, drop large headers, or raise the topic's max.message.bytes.",
        );
      }
      start = end;
    }
  });
}
