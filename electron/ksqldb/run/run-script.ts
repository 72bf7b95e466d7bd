import { type ErrorCode, RiffleError, toErrorInfo } from '../../../shared/errors.ts';
import type { ServerSource } from '../../../shared/ksqldb.ts';
import type { QueryRequest } from '../../../shared/run.ts';
import { untilAborted } from '../../system/signals.ts';
import type { Entity } from '../server.ts';
import { listingOf } from './listings.ts';
import { outcomeOf, sequenceNumberOf } from './outcome.ts';
import { type Outcome, Progress } from './progress.ts';
import type { QueryContext } from './query-context.ts';
import { planQuery } from './query-plan.ts';
import { readQuery } from './read-query.ts';
import type { SentText } from './sent-text.ts';
import { type Step, stepsOf } from './steps.ts';
import type { ServerWriter } from './writer.ts';

export interface ServerContext extends QueryContext {
  readonly writer: ServerWriter;
}

/** These blame the statement, and not the connection. */
const STATEMENT_FAULTS: readonly ErrorCode[] = ['SYNTAX', 'INVALID_QUERY', 'WRITES_OFF'];

class ScriptRun {
  private readonly steps: readonly Step[];
  private readonly context: ServerContext;
  private readonly progress: Progress;
  /** The sequence number of the last command, which each later request waits for. */
  private after: number | undefined;

  constructor(steps: readonly Step[], context: ServerContext) {
    this.steps = steps;
    this.context = context;
    this.progress = new Progress(steps, context.report);
  }

  async run(): Promise<void> {
    try {
      await this.requirePermit();
      for (const [index, step] of this.steps.entries()) {
        if (this.context.signal.aborted) return;
        await this.runStep(step, index);
      }
    } finally {
      this.progress.finish();
    }
  }

  /** Comes before anything is sent, so that a refused script is not left half done. */
  private async requirePermit(): Promise<void> {
    const write = this.steps.find(({ kind }) => kind === 'write');
    if (!write) return;
    try {
      await this.context.writer.permit();
    } catch (error) {
      const { code, message, hint } = toErrorInfo(error);
      const cause = `${write.verb.slice(0, 40)} may change the server, so nothing was run.`;
      throw new RiffleError(code, `${message} ${cause}`, { hint, span: write.span });
    }
  }

  private async runStep(step: Step, index: number): Promise<void> {
    const { progress } = this;
    const { signal } = this.context;
    const isLast = index === this.steps.length - 1;
    if (step.kind === 'query' && !isLast) {
      progress.set(index, { state: 'not run', message: 'A query runs only as the last statement.' });
      return;
    }
    progress.set(index, { state: 'running' });
    const ordered = { ...step, settings: { ...step.settings, after: this.after } };
    try {
      progress.set(index, await (step.kind === 'query' ? this.query(ordered) : this.execute(ordered, isLast)));
    } catch (error) {
      const { code, message } = toErrorInfo(error);
      const isInDoubt = step.kind === 'write' && (signal.aborted || code === 'INTERRUPTED');
      if (isInDoubt) progress.set(index, { state: 'unknown', message: 'It was sent, so the server may have run it.' });
      else progress.set(index, signal.aborted ? { state: 'stopped' } : { state: 'failed', message });
      if (!signal.aborted) throw error;
    }
  }

  private async query(step: Step): Promise<Outcome> {
    const plan = await planQuery(step, this.context);
    if (plan.endless) this.progress.markEndless();
    await this.placing(step, plan.sent, readQuery(plan, step.settings, this.context));
    return { state: 'done' };
  }

  private async execute(step: Step, isLast: boolean): Promise<Outcome> {
    const entities = await this.placing(step, step.sent, this.send(step));
    this.after = sequenceNumberOf(entities) ?? this.after;
    const outcome = outcomeOf(step, entities);
    if (isLast) {
      const { columns, rows } = listingOf(entities, outcome);
      this.context.sink.begin({ kind: 'log' }, columns);
      this.context.sink.append(rows);
    }
    return outcome;
  }

  private async send({ kind, sent, settings }: Step): Promise<readonly Entity[]> {
    const { server, writer, signal } = this.context;
    if (kind === 'setting') return [];
    if (kind === 'read') return server.execute(sent.text, settings, signal);
    return untilAborted(writer.execute(sent.text, settings), signal);
  }

  /** Moves an error's place from the text that was sent to the user's. */
  private async placing<Value>({ span: whole }: Step, sent: SentText, work: Promise<Value>): Promise<Value> {
    try {
      return await work;
    } catch (error) {
      if (!(error instanceof RiffleError)) throw error;
      const { code, message, hint } = error;
      const span = error.span ? sent.locate(error.span) : STATEMENT_FAULTS.includes(code) ? whole : undefined;
      throw new RiffleError(code, message, { hint, span, cause: error });
    }
  }
}

/** Runs statements on a ksqlDB server in turn, and puts the last one's result into the sink. Stopping is no failure. */
export async function runOnServer(request: QueryRequest, context: ServerContext): Promise<void> {
  const { server, signal } = context;
  // Fluent compiles without them too, and whatever is wrong with the server will fail the first statement.
  const sources = (): Promise<readonly ServerSource[]> => server.sources(signal).catch(() => []);
  await new ScriptRun(await stepsOf(request, sources), context).run();
}
