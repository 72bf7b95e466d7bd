import type { FieldInfo } from '../../shared/connections.ts';
import type { Shape } from '../../shared/ksql/check/shape.ts';
import type { QueryRequest } from '../../shared/run.ts';
import type { RunReport } from '../results/run-report.ts';
import type { ResultSink } from '../results/sink.ts';
import type { openSource } from '../sources/registry.ts';
import type { Source } from '../sources/source.ts';
import type { TopicWriter } from '../sources/writer.ts';
import type { QueryText } from './protocol.ts';

export interface Engine {
  openSource: typeof openSource;
  runQuery(
    query: QueryRequest,
    context: { source: Source; sink: ResultSink; report: RunReport; signal: AbortSignal; writer: TopicWriter },
  ): Promise<void>;
  sampleFields(query: QueryText, source: Source, signal: AbortSignal): Promise<readonly FieldInfo[]>;
  sampleTopic(topic: string, source: Source, signal: AbortSignal): Promise<{ readonly shape: Shape }>;
}
