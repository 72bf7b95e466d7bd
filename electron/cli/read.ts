import { createWriteStream, fstatSync } from 'node:fs';
import type { Writable } from 'node:stream';
import type { Decoders } from '../../shared/decoding.ts';
import { RiffleError } from '../../shared/errors.ts';
import { RecordLines } from '../browse/record-lines.ts';
import { type RecordSink, Scan, type ScanRequest } from '../browse/scan.ts';
import { openDecoders } from '../decoding/open.ts';
import type { EventSource } from '../events/source/source.ts';
import { locateIn } from '../sources/lookup.ts';
import type { Located, Source } from '../sources/source.ts';
import { type Connected, connect } from './connect.ts';
import { chooseDecoders } from './decoder-options.ts';
import { EXIT } from './exit-status.ts';
import { interruptSignal } from './interrupt.ts';
import { describeError } from './messages.ts';
import { rangeOf } from './range-options.ts';
import type { ReadOptions } from './read-options.ts';
import { Reporter } from './reporter.ts';

/** Runs `riffle read`, and gives its exit status. */
export async function read(name: string, options: ReadOptions): Promise<number> {
  const signal = interruptSignal();
  const reporter = new Reporter(process.stderr);
  let failure: string | undefined;
  try {
    const chosen = await chooseDecoders(options);
    const { source, kind } = await connect(options);
    try {
      const located = await locate(source, kind, name, signal);
      await print(located.source, toRequest(located.topic, options), { chosen, reporter, signal });
    } finally {
      await source.close();
    }
  } catch (error) {
    // An interrupt is how following ends. A bounded read that it cuts short must not pass for a whole answer.
    if (!(signal.aborted && options.follow)) failure = describeError(signal.aborted ? signal.reason : error, '');
  }
  if (signal.aborted && options.follow) reporter.stopFollowing();
  reporter.finish(failure !== undefined && reporter.report.counts.matched > 0);
  if (failure === undefined) reporter.tellCounts();
  else process.stderr.write(failure);
  return failure === undefined && reporter.isWhole ? EXIT.done : EXIT.failed;
}

async function locate(source: Source, kind: Connected['kind'], name: string, signal: AbortSignal): Promise<Located> {
  // Listing a cluster's topics takes time, and the read says by itself when its topic is missing.
  const located = await (kind === 'kafka' ? source.locate?.(name, signal) : locateIn(source, name, signal));
  if (located || kind !== 'kurrent') return located ?? { source, topic: name };
  throw new RiffleError('UNKNOWN_STREAM', `There is no stream named "${name}".`, {
    hint: 'It was never written to, or has been soft-deleted. Names are matched exactly.',
  });
}

async function print(
  source: Source | EventSource,
  request: ScanRequest,
  { chosen, reporter, signal }: Pick<Printing, 'chosen' | 'reporter' | 'signal'>,
): Promise<void> {
  if ('readEvents' in source) return (await import('./read-events.ts')).printEvents(source, request, reporter, signal);
  const scan = new Scan(request, reporter.report, signal);
  const sink = printer({ topic: request.topic, chosen, source, scan, reporter, signal });
  await scan.run(source, sink).finally(sink.finish);
}

function toRequest(topic: string, options: ReadOptions): ScanRequest {
  const { contains, regex, ignoreCase, newest, uncommitted } = options;
  const text = regex ?? contains ?? '';
  return {
    topic,
    range: rangeOf(newest === undefined ? options : { ...options, from: { kind: 'newest', count: newest } }),
    search: { text, regex: regex !== undefined, matchCase: !ignoreCase, within: ['key', 'value', 'headers'] },
    filters: [],
    uncommitted,
  };
}

interface Printing {
  readonly topic: string;
  readonly chosen: Decoders;
  readonly source: Source;
  readonly scan: Scan;
  readonly reporter: Reporter;
  readonly signal: AbortSignal;
}

/** Node's own stream would write to a file on this thread, which has records to read meanwhile. */
function openOutput(): Writable {
  const { stdout } = process;
  if (!fstatSync(stdout.fd).isFile()) return stdout;
  return createWriteStream('', { fd: stdout.fd, autoClose: false }).on('error', (error) => stdout.emit('error', error));
}

function printer({
  topic,
  chosen,
  source,
  scan,
  reporter,
  signal,
}: Printing): RecordSink & { finish(): Promise<void> } {
  const stream = openOutput();
  let lines: RecordLines | undefined;
  let written: Promise<unknown> | undefined;

  /** The next lines are put together while these are on their way. A failure to write ends the process. */
  async function ready(): Promise<void> {
    await written;
    const bytes = lines?.takeBytes();
    if (!bytes?.length) return;
    if (process.stdout.isTTY) reporter.eraseProgress();
    written = new Promise((resolve) => stream.write(bytes, (error) => error || resolve(undefined)));
  }

  return {
    decodes: true,
    async openDecoders(sample) {
      const decoders = await openDecoders({ topic, decoders: chosen, registry: source.registry, sample, signal });
      lines = new RecordLines(chosen, decoders, scan.noteFault);
      return decoders;
    },
    take(batch, start, end) {
      for (let index = start; index < end; index++) lines?.write(batch, index);
    },
    ready,
    async finish() {
      await ready();
      await written;
    },
  };
}
