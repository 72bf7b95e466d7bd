import { RiffleError } from '../../shared/errors.ts';
import type { Reply } from '../../shared/ipc.ts';
import type { TakeBatch } from '../feldera/feed/batches.ts';
import type { PipelineWriter } from '../feldera/listen/writer.ts';
import { refusingServerWriter, type ServerWriter } from '../ksqldb/run/writer.ts';
import type { SnapshotCalls } from '../snapshot/calls.ts';
import type { TopicWriter } from '../sources/writer.ts';
import { refusingWriter } from '../sources/writing.ts';
import { type EventCalls, serveEvents } from './event-relay.ts';
import { type Lent, type MainCalls, type MainRequest, serveRun, unwrap } from './main-calls.ts';
import {
  type RunCallName,
  type RunCalls,
  type RunEvent,
  type RunMessage,
  type RunRequest,
  replyWith,
} from './protocol.ts';

/** Longer than a run waits for a server to close its query. */
const CLOSE_PATIENCE_MS = 2500;
const NOT_A_WRITER = new RiffleError('FORBIDDEN', 'Only a run may write.');

interface RunProcess {
  send(request: RunRequest): void;
  /** Must end a process that is stuck in a loop. */
  kill(): void;
}

export type SpawnRun = (on: {
  message(message: RunMessage): void;
  exit(code: number | null, isOutOfMemory?: boolean): void;
}) => RunProcess;

export function runLost(message: string, hint = 'Run the query again.'): RiffleError {
  return new RiffleError('RUN_LOST', message, { hint });
}

function unexpectedEnd(code: number | null, isOutOfMemory = false): RiffleError {
  const hint = 'Run the query again, over a shorter range or with fewer groups.';
  if (isOutOfMemory) return runLost("The query's process ran out of memory, and its rows are lost.", hint);
  return runLost(
    `The query's process ended unexpectedly (exit code ${code}), and its rows with it.`,
    `The system may have been short of memory. ${hint}`,
  );
}

/** Main's end of one run's process. Every call settles, however the process ends. */
export class RunClient {
  onEvent: (event: RunEvent) => void = () => {};
  onLost: (error: RiffleError) => void = () => {};
  /** Takes what the process asks to write. */
  writer: TopicWriter = refusingWriter(NOT_A_WRITER);
  serverWriter: ServerWriter = refusingServerWriter(NOT_A_WRITER);
  pipelineWriter: PipelineWriter | undefined;
  /** Only SQL and Datalog get them. */
  snapshots: SnapshotCalls | undefined;
  /** While its rows are fed to a Feldera table. */
  takeBatch: TakeBatch | undefined;
  /** Why there is no process to talk to any more. */
  lost: RiffleError | undefined;
  readonly exited: Promise<void>;

  private readonly process: RunProcess;
  private readonly lent: Lent;
  private readonly ended = new AbortController();
  private readonly events: EventCalls;
  private readonly pending = new Map<number, (reply: Reply<unknown>) => void>();
  private requests = 0;

  constructor(spawn: SpawnRun, lent: Lent) {
    this.lent = lent;
    this.events = serveEvents(lent.sandboxEvents, this.ended.signal);
    let markExited = (): void => {};
    this.exited = new Promise((resolve) => {
      markExited = resolve;
    });
    this.process = spawn({
      message: (message) => this.receive(message),
      exit: (code, isOutOfMemory) => {
        this.lose(unexpectedEnd(code, isOutOfMemory));
        markExited();
      },
    });
  }

  async call<Name extends RunCallName>(
    name: Name,
    ...args: Parameters<RunCalls[Name]>
  ): Promise<Awaited<ReturnType<RunCalls[Name]>>> {
    if (this.lost) throw this.lost;
    const id = this.requests++;
    const reply = await new Promise<Reply<unknown>>((resolve) => {
      this.pending.set(id, resolve);
      this.process.send({ id, name, args });
    });
    return unwrap(reply) as Awaited<ReturnType<RunCalls[Name]>>;
  }

  /** Kills the process if `call` is not answered in time. */
  async within<Value>(millis: number, complaint: RiffleError, call: Promise<Value>): Promise<Value> {
    const deadline = setTimeout(() => this.kill(complaint), millis);
    try {
      return await call;
    } finally {
      clearTimeout(deadline);
    }
  }

  /** Resolves when the process is gone, having given it a moment to take leave of its source. */
  async close(): Promise<void> {
    this.onEvent = () => {};
    this.onLost = () => {};
    const closed = runLost('The result has been closed.');
    await Promise.allSettled([this.within(CLOSE_PATIENCE_MS, closed, this.call('close'))]);
    this.kill(closed);
    await this.exited;
  }

  private receive(message: RunMessage): void {
    if (this.lost) return;
    if (message.kind === 'reply') {
      this.pending.get(message.id)?.(message.reply);
      this.pending.delete(message.id);
    } else if (message.kind === 'ask') {
      void this.serve(message);
    } else {
      this.onEvent(message);
    }
  }

  private async serve({ id, name, args }: MainRequest): Promise<void> {
    const calls = {
      ...serveRun(this.lent, this.writer, this.serverWriter, this.events),
      ...this.snapshots,
      takeBatch: this.takeBatch ?? (() => Promise.reject(NOT_A_WRITER)),
      ...this.pipelineWriter,
    } as MainCalls;
    const reply = await replyWith<unknown>(() => Reflect.apply(calls[name], calls, args));
    await Promise.allSettled([this.call('answered', id, reply)]);
  }

  private kill(reason: RiffleError): void {
    if (this.lost) return;
    this.lose(reason);
    this.process.kill();
  }

  private lose(error: RiffleError): void {
    if (this.lost) return;
    this.lost = error;
    this.ended.abort();
    for (const settle of this.pending.values()) settle({ ok: false, error });
    this.pending.clear();
    this.onLost(error);
  }
}
