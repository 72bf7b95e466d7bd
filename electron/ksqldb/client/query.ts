import { RiffleError } from '../../../shared/errors.ts';
import { verbOf } from '../../../shared/ksql/script.ts';
import { blocksOfLines } from '../../network/lines.ts';
import { anySignal } from '../../system/signals.ts';
import type { QuerySettings, RowBatch, RowStream } from '../server.ts';
import type { Call, Endpoint } from './endpoint.ts';
import { FrameReader, type ReplyReader } from './frames.ts';
import { PrintReader, recordsIn } from './printed.ts';
import { type Answer, codeOf } from './refusals.ts';
import { isPushQuery, limitOf, terminated } from './statement-text.ts';

const DELIMITED = 'application/vnd.ksqlapi.delimited.v1';
const CLOSE_TIMEOUT_MILLIS = 2_000;
const RUN_AGAIN = 'Run the query again. A proxy on the way may cut one that has been silent for long.';

/** Whether /query may serve what /query-stream has refused. Nothing has run by then, and a query writes nothing. */
function needsOlderRoute(answer: Answer, isPrint: boolean): boolean {
  // Before 7.4, /query-stream takes PRINT for a bad statement.
  return [404, 405, 406].includes(answer.status) || codeOf(answer) === 40004 || (isPrint && answer.status === 400);
}

/** One query, from its request until it is closed on the server. */
class OpenQuery {
  private readonly endpoint: Endpoint;
  private readonly statement: string;
  private readonly settings: QuerySettings;
  private readonly signal: AbortSignal;
  private readonly isPrint: boolean;
  private readonly reader: ReplyReader;
  private readonly hangUp = new AbortController();
  private closesById = true;
  private closing: Promise<void> | undefined;

  constructor(endpoint: Endpoint, statement: string, settings: QuerySettings, signal: AbortSignal) {
    this.endpoint = endpoint;
    this.statement = statement;
    this.settings = settings;
    this.signal = signal;
    this.isPrint = verbOf(statement) === 'PRINT';
    this.reader = this.isPrint ? new PrintReader() : new FrameReader();
    signal.addEventListener('abort', this.close);
  }

  readonly close = (): Promise<void> => {
    this.closing ??= this.release();
    return this.closing;
  };

  async start(): Promise<RowStream> {
    const blocks = blocksOfLines(await this.send());
    let first: RowBatch = { rows: [], tombstones: [] };
    while (!this.reader.header) {
      const block = this.reader.ending ? undefined : (await blocks.next()).value;
      if (!block) throw this.failure() ?? new RiffleError('KSQLDB', 'The server sent no columns.', { hint: RUN_AGAIN });
      first = this.reader.read(block);
    }
    return { columns: this.reader.header.columns, batches: this.batches(first, blocks), close: this.close };
  }

  private async send(): Promise<AsyncIterable<Buffer>> {
    const { endpoint, statement, isPrint } = this;
    const { properties = {}, waiting } = this.settings;
    const open = anySignal(this.signal, this.hangUp.signal);
    const attempt = async (call: Call): Promise<AsyncIterable<Buffer> | Answer> => {
      const response = await endpoint.open({ ...call, ifLost: RUN_AGAIN, waiting }, open);
      if (response.status !== 200) return endpoint.read(response);
      // PRINT would take a proxy's page for records.
      if (response.headers['content-type']?.includes('html')) throw endpoint.stranger();
      return response.body;
    };

    const json = { sql: terminated(statement), properties };
    const current = await attempt({ path: '/query-stream', json, accept: isPrint ? DELIMITED : undefined });
    if (!('status' in current)) return current;
    if (!needsOlderRoute(current, isPrint)) throw endpoint.errorOf(current, statement);

    // This route's queries end only with their connection.
    this.closesById = false;
    const body = { ksql: json.sql, streamsProperties: properties };
    const older = await attempt({ path: '/query', json: body, onlyHttp1: true });
    if (!('status' in older)) return older;
    throw endpoint.errorOf(older, statement);
  }

  private async *batches(first: RowBatch, blocks: AsyncGenerator<Buffer>): AsyncGenerator<RowBatch> {
    try {
      let rowCount = 0;
      for (let batch = first; !this.closing; ) {
        rowCount += this.isPrint ? recordsIn(batch) : batch.rows.length;
        if (batch.rows.length > 0) yield batch;
        const block = this.reader.ending ? undefined : (await blocks.next()).value;
        if (!block) break;
        batch = this.reader.read(block);
      }
      this.signal.throwIfAborted();
      const failure = this.closing ? undefined : this.failure(rowCount);
      if (failure) throw failure;
    } catch (error) {
      this.signal.throwIfAborted();
      if (!this.closing) throw error;
    } finally {
      await this.close();
    }
  }

  /** Once nothing more will be read: why the result is not complete. */
  private failure(rowCount = 0): unknown {
    const ending = this.reader.ending ?? this.reader.endOfBody;
    if (!ending)
      return new RiffleError('INTERRUPTED', "The server's reply stopped short of its end.", { hint: RUN_AGAIN });
    if (ending.kind === 'unreadable') return ending.error;
    if (ending.kind === 'refusal') return this.endpoint.errorOf({ status: 200, reply: ending.reply });
    if (ending.kind === 'limit' || !(this.isPrint || isPushQuery(this.statement))) return undefined;
    // PRINT, and some older servers, do not say that the limit is why they end.
    if (rowCount >= limitOf(this.statement)) return undefined;
    return new RiffleError('KSQLDB', 'The server closed the query.', {
      hint: 'It was terminated, or the server is stopping. Run it again to go on.',
    });
  }

  /** Hanging up closes a query too, unless a proxy keeps its own connection to the server. */
  private async release(): Promise<void> {
    const { header, ending } = this.reader;
    this.signal.removeEventListener('abort', this.close);
    this.hangUp.abort();
    const mayBeRunning = !ending || ending.kind === 'unreadable';
    // The ids of pull queries on tables are times, so another query may have the same one.
    if (!mayBeRunning || !this.closesById || !header?.queryId || /^query_\d+$/.test(header.queryId)) return;
    const call = { path: '/close-query', json: { queryId: header.queryId } };
    await this.endpoint.ask(call, new AbortController().signal, CLOSE_TIMEOUT_MILLIS).catch(() => {
      // There is nothing more to try, and a server that has seen the hang-up no longer knows the id.
    });
  }
}

export async function startQuery(
  endpoint: Endpoint,
  statement: string,
  settings: QuerySettings,
  signal: AbortSignal,
): Promise<RowStream> {
  const query = new OpenQuery(endpoint, statement, settings, signal);
  try {
    return await query.start();
  } catch (error) {
    await query.close();
    signal.throwIfAborted();
    throw error;
  }
}
