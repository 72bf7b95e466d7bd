import { onTestFinished } from 'vitest';
import { runQuery } from '../../engine/run-query.ts';
import { memorySource } from '../../engine/testing/memory-source.ts';
import { RunReport } from '../../results/run-report.ts';
import { StoredResult } from '../../runs/stored-result.ts';
import { EVERYTHING } from '../../sources/testing/records.ts';

/** Runs a query on the topic `t`, into a result as the app keeps it. */
export async function stored(text, records, request = {}) {
  const [result, report] = [new StoredResult(() => {}), new RunReport()];
  onTestFinished(() => result.close());
  const { source } = memorySource(records, {});
  const { signal } = new AbortController();
  await runQuery({ text, range: EVERYTHING, ...request }, { source, sink: result, report, signal });
  return { result, report };
}
