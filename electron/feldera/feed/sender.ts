import { RiffleError, toErrorInfo } from '../../../shared/errors.ts';
import type { FeedOutcome, FeedProgress } from '../../../shared/feed.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { counted } from '../../../shared/wording.ts';
import { ConnectionError } from '../../network/failures.ts';
import { pause, scoped } from '../../system/signals.ts';
import { FelderaError } from '../client/refusals.ts';
import { explained } from '../lifecycle.ts';
import type { FelderaServer, Pushed, RelationName } from '../server.ts';
import type { FeedBatch, Refusal, TakeBatch } from './batches.ts';
import { untilProcessed } from './completion.ts';
import { placeErrors, spanOf } from './rejections.ts';

/** How long a cancel waits for the answer to a batch that is on its way, so that its fate is known. */
const CANCEL_PATIENCE_MS = 3000;
/** Refusals that come before the pipeline sees a row. After any other, it may have taken some. */
const REFUSING_CODES = ['AUTHENTICATION', 'FORBIDDEN', 'UNKNOWN_PIPELINE'];
const REFUSING_REASONS = ['PipelineInteractionNotDeployed', 'Initializing'];
const REFUSING_STATUSES = [404, 413, 429];

export interface FeedOptions {
  readonly signal: AbortSignal;
  onProgress?(progress: FeedProgress): void;
  /** Comes before each request that writes, and throws if it may not be made. */
  permit?(): void;
}

function tookNothing(error: unknown): boolean {
  if (error instanceof FelderaError) {
    return REFUSING_REASONS.includes(error.reason ?? '') || REFUSING_STATUSES.includes(error.status ?? 0);
  }
  // No connection was made. One that is lost later is INTERRUPTED.
  if (error instanceof ConnectionError && error.code === 'UNREACHABLE' && error.step) return true;
  return error instanceof RiffleError && REFUSING_CODES.includes(error.code);
}

/** Sends batches to one table, in order and each at most once, and keeps the account of them. */
export class Sender {
  private readonly server: FelderaServer;
  private readonly pipeline: string;
  private readonly table: RelationName;
  private readonly options: FeedOptions;
  private readonly counts = { sent: 0, rejected: 0, unknown: 0 };
  private refusals: readonly Refusal[] = [];
  private notices: readonly string[] = [];
  private doubt: string | undefined;
  private last: { readonly form: FeedBatch['form']; readonly pushed: Pushed } | undefined;

  constructor(server: FelderaServer, pipeline: string, table: RelationName, options: FeedOptions) {
    this.server = server;
    this.pipeline = pipeline;
    this.table = table;
    this.options = options;
  }

  /** Also after a failure or a cancel. */
  get outcome(): FeedOutcome {
    const rejectedRows = this.refusals.map(({ position, cause, text }) => ({ position, cause, text }));
    return { ...this.counts, rejectedRows, notices: [...(this.doubt ? [this.doubt] : []), ...this.notices] };
  }

  /** Sends all that `read` hands over, and waits until the pipeline has processed it. */
  async feed(read: (take: TakeBatch) => Promise<void>): Promise<void> {
    const { server, pipeline, options } = this;
    try {
      await this.sendAll(read);
      options.signal.throwIfAborted();
      this.report('processing', 1);
      const token = await this.lastToken();
      if (token !== undefined) await untilProcessed(server, pipeline, token, options.signal);
    } catch (error) {
      options.signal.throwIfAborted();
      const { code, message, hint } = toErrorInfo(await explained(server, pipeline, error, options.signal));
      const { sent } = this.counts;
      const again = sent > 0 && `Feeding again would repeat the ${counted(sent, 'row')} that it has taken.`;
      throw new RiffleError(code, message, {
        hint: [this.doubt ?? hint, again].filter(Boolean).join(' ') || undefined,
      });
    }
  }

  /** The source reads its next batch while one is on its way. */
  private async sendAll(read: (take: TakeBatch) => Promise<void>): Promise<void> {
    let sending = Promise.resolve();
    try {
      await read((batch) => {
        const turn = sending;
        sending = turn.then(() => this.send(batch));
        sending.catch(() => {});
        return turn;
      });
    } finally {
      await sending;
    }
  }

  private async send(batch: FeedBatch): Promise<void> {
    const { form, offsets } = batch;
    const { counts } = this;
    this.options.signal.throwIfAborted();
    this.notices = batch.notices;
    this.note(batch.unread, batch.refusals);
    if (offsets.length > 0) {
      this.options.permit?.();
      const pushed = await this.push(batch).catch((error: unknown) => {
        if (tookNothing(error)) throw error;
        counts.unknown = offsets.length;
        this.doubt = `No answer came for ${spanOf(batch)}, so the table may have all, some or none of that. Nothing was sent again.`;
        throw error;
      });
      const rejected = pushed.kind === 'partly' ? Math.min(pushed.rejected, offsets.length) : 0;
      if (pushed.kind === 'partly') this.note(rejected, placeErrors(batch, pushed.errors));
      counts.sent += offsets.length - rejected;
      this.last = { form, pushed };
    }
    this.report('sending', batch.fraction);
  }

  private push({ lines, form }: FeedBatch): Promise<Pushed> {
    const { signal } = this.options;
    const late = new AbortController();
    return scoped([late.signal], (lifetime) => {
      const giveUp = (): Promise<void> =>
        pause(CANCEL_PATIENCE_MS, lifetime).then(
          () => late.abort(signal.reason),
          () => {},
        );
      signal.addEventListener('abort', giveUp, { signal: lifetime });
      return this.server.push(this.pipeline, this.table, lines, form, lifetime);
    });
  }

  /** A batch with a rejected row gets no token. A request with no rows does, and it stands for all that came before. */
  private async lastToken(): Promise<string | undefined> {
    const { server, pipeline, table, last, options } = this;
    if (!last || this.counts.sent === 0) return undefined;
    if (last.pushed.kind === 'accepted') return last.pushed.token;
    options.permit?.();
    const pushed = await server.push(pipeline, table, new Uint8Array(), last.form, options.signal);
    if (pushed.kind === 'accepted') return pushed.token;
    throw new RiffleError('FELDERA', 'The server gave no token to wait for.', {
      hint: "See the pipeline's statistics.",
    });
  }

  private note(count: number, refusals: readonly Refusal[]): void {
    this.counts.rejected += count;
    this.refusals = [...this.refusals, ...refusals]
      .sort((a, b) => a.offset - b.offset)
      .slice(0, LIMITS.rejectedRows.max);
  }

  private report(stage: FeedProgress['stage'], fraction: number): void {
    this.options.onProgress?.({ stage, fraction, sent: this.counts.sent, rejected: this.counts.rejected });
  }
}
