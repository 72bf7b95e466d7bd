import type { RunReport } from '../../results/run-report.ts';
import type { ResultSink } from '../../results/sink.ts';
import type { KsqlDbServer } from '../server.ts';

export interface QueryContext {
  readonly server: KsqlDbServer;
  readonly sink: ResultSink;
  readonly report: RunReport;
  readonly signal: AbortSignal;
}
