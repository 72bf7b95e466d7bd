import { setTimeout as sleep } from 'node:timers/promises';
import { type ErrorInfo, toErrorInfo } from '../../shared/errors.ts';
import type { RunPhase } from '../../shared/run.ts';
import type { Browse } from '../browse/browse.ts';
import type { StreamBrowse } from '../events/browse/stream-browse.ts';
import type { History } from '../history/history.ts';
import { RunReport } from '../results/run-report.ts';
import { MainClient, type MainRequest } from './main-calls.ts';
import type { RunEvent } from './protocol.ts';
import type { ResultSnapshot, ServedResult } from './served-result.ts';
import { ShownResult } from './shown-result.ts';
import { StatusPublisher, type UntimedStatus } from './status-publisher.ts';
import { StoredResult } from './stored-result.ts';

/** How long a stopped engine may take to hand over its last rows before the run is shown as stopped regardless. */
const FLUSH_MS = 150;

/** One run from its start to its close: its result, its report, and the statuses that tell of them. */
export class HostedRun {
  readonly emit: (event: RunEvent) => void;
  readonly main: MainClient;
  readonly stored = new StoredResult(() => this.changed());
  readonly report = new RunReport(() => this.changed());
  readonly shown = new ShownResult(
    () => this.result,
    () => this.publisher?.changed(this.result.rowCount),
  );
  browsing: Browse | undefined;
  stream: StreamBrowse | undefined;
  past: History | undefined;
  /** What there is to export of a run that serves no grid. */
  listed: (() => ResultSnapshot) | undefined;
  private readonly reading = new AbortController();
  private readonly closing = new AbortController();
  /** Aborts when the reading is to end. The result is served until `closed` does. */
  readonly signal = this.reading.signal;
  readonly closed = this.closing.signal;
  private publisher: StatusPublisher | undefined;
  private finished: Promise<void> = Promise.resolve();
  private finalPhase: RunPhase | undefined;
  private stoppedWhile: RunPhase['kind'] | undefined;
  private declarationsSent: RunReport['declarations'];

  constructor(emit: (event: RunEvent | MainRequest) => void) {
    this.emit = emit;
    this.main = new MainClient(emit, () => this.changed());
  }

  get result(): ServedResult {
    return this.browsing?.result ?? this.stream?.result ?? this.stored;
  }

  /** Never rejects: a status tells how the work ended. */
  begin(work: () => Promise<void>): Promise<void> {
    const { signal } = this;
    this.publisher = new StatusPublisher(
      () => this.describe(),
      (status) => this.emit({ kind: 'status', status }),
    );
    this.publisher.publish();
    this.finished = work().then(
      () => this.finish({ kind: signal.aborted ? 'stopped' : 'done' }),
      (error: unknown) => {
        const cancelled = signal.aborted && error instanceof Error && error.name === 'AbortError';
        this.finish(cancelled ? { kind: 'stopped' } : { kind: 'failed', error: toErrorInfo(error) });
      },
    );
    return this.finished;
  }

  async stop(): Promise<void> {
    this.stoppedWhile ??= this.phase().kind;
    this.reading.abort();
    await Promise.race([this.finished, sleep(FLUSH_MS)]);
    if (!this.finalPhase) this.finish({ kind: 'stopped' });
  }

  fail(error: ErrorInfo): void {
    if (this.finalPhase) return;
    this.finish({ kind: 'failed', error });
    this.reading.abort();
  }

  async close(): Promise<void> {
    this.closing.abort();
    this.shown.close();
    await this.stop();
    await Promise.all([this.result.close(), this.past?.close()]);
  }

  private sendDeclarations(): void {
    const { declarations } = this.report;
    if (declarations && declarations !== this.declarationsSent) this.emit({ kind: 'declarations', declarations });
    this.declarationsSent = declarations;
  }

  private changed(): void {
    this.shown.follow();
    this.sendDeclarations();
    this.publisher?.changed(this.result.rowCount, this.report.behindSince);
  }

  private finish(phase: RunPhase): void {
    if (this.finalPhase?.kind !== 'failed') this.finalPhase = phase;
    this.sendDeclarations();
    this.publisher?.publish();
  }

  private phase(): RunPhase {
    if (this.finalPhase) return this.finalPhase;
    const { obstacle } = this.result;
    if (!obstacle) return this.report.phase;
    return { kind: 'waiting', reason: `${obstacle.message} Reading is paused. ${obstacle.hint}` };
  }

  private describe(): UntimedStatus {
    const { version, generation, shape, columns, rowCount } = this.result;
    const { counts, notices, incomplete } = this.report;
    const plan = this.report.plan.map((node) => ({ ...node }));
    return {
      phase: this.phase(),
      version,
      generation,
      shape,
      columns,
      rowCount,
      counts: { ...counts },
      written: this.main.written,
      notices,
      incomplete,
      stoppedWhile: this.stoppedWhile,
      plan,
      browse: this.browsing?.status,
      events: this.stream?.status,
      above: this.stream?.result.above,
      snapshots: this.report.snapshots,
      server: this.report.server,
      history: this.past?.status,
      ...this.shown.status,
    };
  }
}
