import type { Reply } from '../reply.ts';
import type { Ending, Framing } from './framings.ts';
import type { Interruption } from './mishaps.ts';
import { asRefusal, badStatement } from './refusal.ts';
import type { Row } from './rows.ts';
import type { Answer } from './selects.ts';
import type { Server } from './server.ts';

const HALF_A_ROW: Row = { text: '["half of a row, of which the rest never comes"]' };

/** Sends one answer, and reads on only once its reader has taken the rows so far. */
export class Delivery {
  private readonly server: Server;
  private readonly answer: Answer;
  private readonly framing: Framing;
  private readonly reply: Reply;
  private isClosed = false;
  private wake: (() => void) | undefined;
  private sent = 0;
  /** Rows that are repeated come as the same array. */
  private encoded: { readonly rows: readonly Row[]; readonly bytes: Buffer } | undefined;

  constructor(server: Server, answer: Answer, framing: Framing, reply: Reply) {
    this.server = server;
    this.answer = answer;
    this.framing = framing;
    this.reply = reply;
  }

  async run(interruption: Interruption | undefined): Promise<void> {
    const { server, answer, framing, reply } = this;
    const wake = (): void => this.wake?.();
    const close = (): void => {
      this.isClosed = true;
      server.transients.delete(answer.id);
      wake();
    };
    if (reply.connection.closed.aborted) return;
    this.register(close);
    // Nobody has seen a server release a query whose HTTP/2 stream alone was reset, so this one does not.
    reply.connection.closed.addEventListener('abort', close);
    server.events.on('records', wake);
    let last: string | undefined;
    try {
      reply.begin(200, { 'content-type': framing.contentType });
      await reply.write(framing.header(answer));
      const ending = await this.sendRows(Math.min(answer.limit ?? Infinity, interruption?.afterRows ?? Infinity));
      if (interruption && this.sent === interruption.afterRows) last = await this.interrupt(interruption);
      else last = framing.end(ending);
    } catch (error) {
      last = framing.error(JSON.stringify(asRefusal(error)));
    }
    server.events.off('records', wake);
    reply.connection.closed.removeEventListener('abort', close);
    close();
    if (last !== undefined) await reply.end(last);
  }

  private register(close: () => void): void {
    const { transients, behaviour } = this.server;
    const { id, text, kind } = this.answer;
    if (kind === 'table pull') return;
    const pushes = [...transients.values()].filter((each) => each.kind === 'push').length;
    if (kind === 'push' && pushes >= behaviour.maxPushQueries) {
      throw badStatement(
        `The limit of ${behaviour.maxPushQueries} push queries, set by ksql.max.push.queries, has been reached.`,
      );
    }
    transients.set(id, { id, text, kind: kind === 'print' ? kind : 'push', isLegacy: !!this.framing.isLegacy, close });
  }

  /** Tombstones count towards `most`, also in the formats that leave them out. */
  private async sendRows(most: number): Promise<Ending> {
    const { answer, reply, framing } = this;
    const goesOn = answer.kind === 'push' || answer.kind === 'print';
    while (this.sent < most) {
      if (this.isClosed) return 'Query Completed';
      const polled = reply.isGone ? undefined : answer.poll();
      if (!polled) {
        if (!goesOn) return 'Query Completed';
        await this.idle();
        continue;
      }
      const rows = polled.length > most - this.sent ? polled.slice(0, most - this.sent) : polled;
      if (this.encoded?.rows !== rows) this.encoded = { rows, bytes: Buffer.from(rows.map(framing.row).join('')) };
      await reply.write(this.encoded.bytes);
      this.sent += rows.length;
      this.server.rowsSent += rows.length;
    }
    return 'Limit Reached';
  }

  private async idle(): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    const beats = await new Promise<boolean>((resolve) => {
      this.wake = () => resolve(false);
      if (this.framing.isLegacy) timer = setTimeout(resolve, this.server.behaviour.heartbeatMs, true);
    });
    clearTimeout(timer);
    if (beats) await this.reply.write('\n');
  }

  /** Gives the end of the response, if it is to have one. */
  private async interrupt({ end, message = 'The query failed.' }: Interruption): Promise<string | undefined> {
    const { reply, framing } = this;
    if (end === 'error') throw new Error(message);
    if (end === 'silence') {
      while (!this.isClosed) await this.idle();
      return framing.end('Query Completed');
    }
    const frame = framing.row(this.answer.poll()?.find(({ isTombstone }) => !isTombstone) ?? HALF_A_ROW);
    await reply.write(frame.slice(0, frame.length / 2));
    reply.connection.cut();
    return undefined;
  }
}
