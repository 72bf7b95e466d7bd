import type { RunPhase } from '../../../shared/run.ts';
import type { RequestSettings } from '../server.ts';
import type { QueryContext } from './query-context.ts';
import type { QueryPlan } from './query-plan.ts';
import { beginResult } from './result-writers.ts';

const STOPPED_BY_LIMIT =
  "LIMIT counts a table's updates, so the query has stopped before the rest: rows may be missing or out of date.";

/** Reads a query's rows into the sink, no faster than it takes them. However it ends, the server's query is closed. */
export async function readQuery(plan: QueryPlan, settings: RequestSettings, context: QueryContext): Promise<void> {
  const { server, sink, report, signal } = context;
  const phase: RunPhase = plan.push ? { kind: 'live' } : { kind: 'reading', fraction: 0 };
  const waiting = (reason: string | undefined): void => report.setWaiting(reason, phase);
  const stream = await server.query(plan.sent.text, { ...settings, waiting }, signal);
  try {
    report.phase = phase;
    const write = beginResult(plan, stream.columns, context);
    report.onChange();
    for await (const batch of stream.batches) {
      report.counts.read += batch.rows.length;
      write(batch);
      await sink.ready(signal);
      signal.throwIfAborted();
    }
    signal.throwIfAborted();
    if (plan.table && plan.push) report.setNotice('limit', STOPPED_BY_LIMIT);
  } finally {
    await stream.close();
  }
}
