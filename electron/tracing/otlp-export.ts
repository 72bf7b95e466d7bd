import { JsonTraceSerializer } from '@opentelemetry/otlp-transformer';
import type { ReadableSpan } from '@opentelemetry/sdk-trace';
import type { ExportStatus } from '../../shared/calls/activity.ts';
import { type ErrorInfo, RiffleError, toErrorInfo } from '../../shared/errors.ts';
import { counted } from '../../shared/wording.ts';
import { parseHttpUrl } from '../network/address.ts';
import { httpRequest } from '../network/http.ts';

const DELAY_MS = 1000;
const LONGEST_QUEUE = 2048;

/** A collector's bare address means its path for traces. */
export function tracesUrl(address: string): URL {
  const url = parseHttpUrl(address, 'The OTLP address');
  if (url.pathname === '/') url.pathname = '/v1/traces';
  return url;
}

/**
 * Sends spans to one address, a request at a time. The SDK's own exporter would take headers and certificates from
 * OTEL_* variables, and its queue drops spans without a count.
 */
export class OtlpExport {
  private readonly url: URL;
  private readonly onChange: () => void;
  private readonly stopped = new AbortController();
  private readonly queue: ReadableSpan[] = [];
  private sending: Promise<void> = Promise.resolve();
  private timer: NodeJS.Timeout | undefined;
  private exported = 0;
  private lost = 0;
  private error: ErrorInfo | undefined;

  constructor(url: URL, onChange: () => void) {
    this.url = url;
    this.onChange = onChange;
  }

  get status(): ExportStatus {
    return { address: this.url.href, exported: this.exported, lost: this.lost, error: this.error };
  }

  add(span: ReadableSpan): void {
    if (this.queue.length < LONGEST_QUEUE) this.queue.push(span);
    else this.lost++;
    this.timer ??= setTimeout(() => this.flush(), DELAY_MS).unref();
  }

  flush(): Promise<void> {
    clearTimeout(this.timer);
    this.sending = this.sending.then(() => this.send());
    return this.sending;
  }

  /** Nothing more leaves for this address. */
  stop(): void {
    this.stopped.abort();
  }

  private async send(): Promise<void> {
    this.timer = undefined;
    const spans = this.queue.splice(0);
    if (spans.length === 0 || this.stopped.signal.aborted) return;
    let rejected = spans.length;
    try {
      rejected = Math.min(await this.post(spans), spans.length);
      const message = `${this.url.host} rejected ${counted(rejected, 'span')}.`;
      this.error = rejected > 0 ? { code: 'WRITE_REFUSED', message, hint: 'Its log should say why.' } : undefined;
    } catch (error) {
      this.error = toErrorInfo(error);
    }
    this.exported += spans.length - rejected;
    this.lost += rejected;
    this.onChange();
  }

  /** Gives how many the collector rejected. */
  private async post(spans: ReadableSpan[]): Promise<number> {
    const body = Buffer.from(JsonTraceSerializer.serializeRequest(spans) ?? []);
    const headers = { 'content-type': 'application/json' };
    const reply = await httpRequest({ url: this.url, method: 'POST', headers, body }, this.stopped.signal);
    const isPage = reply.headers['content-type']?.includes('html');
    if (reply.status >= 300 || isPage) {
      const answer = reply.status >= 300 ? `HTTP ${reply.status}` : 'a web page';
      throw new RiffleError('WRITE_REFUSED', `${this.url.host} answered with ${answer}.`, {
        hint: 'Check that the address is that of an OTLP/HTTP receiver, usually on port 4318.',
      });
    }
    return Number(JsonTraceSerializer.deserializeResponse(reply.body)?.partialSuccess?.rejectedSpans) || 0;
  }
}
