import type { ReadRange } from '../../shared/range.ts';
import type { Row } from '../../shared/result.ts';
import { runQuery } from '../engine/run-query.ts';
import { RunReport } from '../results/run-report.ts';
import { createSandboxSource } from '../sandbox/source.ts';
import { StoredResult } from './stored-result.ts';

const QUERY = 'SELECT * FROM orders WHERE ROWOFFSET >= 0 EMIT CHANGES;';
const RANGE: ReadRange = { from: { kind: 'newest', count: 300 }, to: { kind: 'present' } };

/** A process's first query spends most of its time building the parser and compiling, so one runs while nobody waits. */
export async function rehearse(signal: AbortSignal): Promise<Row[]> {
  const sink = new StoredResult(() => {});
  const context = { source: createSandboxSource(), sink, report: new RunReport(), signal };
  await runQuery({ text: QUERY, range: RANGE }, context);
  return sink.rows(0, sink.rowCount);
}
