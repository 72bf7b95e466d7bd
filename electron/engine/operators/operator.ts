import type { Typed } from '../../../shared/ksql/check/typed.ts';
import type { ValueError } from '../../../shared/values/value.ts';
import type { RunReport } from '../../results/run-report.ts';
import type { ResultSink } from '../../results/sink.ts';
import type { Evaluator } from '../compile.ts';
import type { Cursor } from '../cursor.ts';

export interface OperatorContext {
  readonly sink: ResultSink;
  readonly report: RunReport;
  compile(expression: Typed): Evaluator<Cursor>;
  eventTime(cursor: Cursor): number;
  onFailure(error: ValueError, expression: Typed): void;
}

/** Takes the records that pass WHERE, and fills the result. It begins the result when it is made. */
export interface Operator {
  /** It has produced all that its LIMIT allows. */
  readonly satisfied: boolean;
  push(cursor: Cursor): void;
  /** Sends what is pending to the sink. `final` is for when no record will follow. */
  flush(final: boolean): void;
}
