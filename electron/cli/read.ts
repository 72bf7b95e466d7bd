import type { Decoders } from '../../shared/decoding.ts';
import { RecordLines } from '../browse/record-lines.ts';
import { type RecordSink, Scan, type ScanRequest } from '../browse/scan.ts';
import { openDecoders } from '../decoding/open.ts';
import type { Source } from '../sources/source.ts';
import { connect } from './connect.ts';
import { chooseDecoders } from './decoder-options.ts';
import { EXIT } from './exit-status.ts';
import { interruptSignal } from './interrupt.ts';
import { describeError } from './messages.ts';
import { rangeOf } from './range-options.ts';
import type { ReadOptions } from './read-options.ts';
import { Reporter } from './reporter.ts';

/** Runs `riffle read`, and gives its exit status. */
export async function read(topic: string, options: ReadOptions): Promise<number> {
  const signal = interruptSignal();
  const reporter = new Reporter(process.stderr);
  const scan = new Scan(toRequest(topic, options), reporter.report, signal);
  let failure: string | undefined;
  try {
    const chosen = await chooseDecoders(options);
    const { source } = await connect(options);
    const sink = printer({ topic, chosen, source, scan, reporter, signal });
    try {
      await scan.run(source, sink);
    } finally {
      await Promise.all([sink.ready(signal), source.close()]);
    }
  } catch (error) {
    // An interrupt is how following ends. A bounded read that it cuts short must not pass for a whole answer.
    if (!(signal.aborted && options.follow)) failure = describeError(signal.aborted ? signal.reason : error, '');
  }
  reporter.finish();
  if (failure === undefined) reporter.tellCounts();
  else process.stderr.write(failure);
  return failure === undefined && reporter.report.counts.undecodable === 0 ? EXIT.done : EXIT.failed;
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

function printer({ topic, chosen, source, scan, reporter, signal }: Printing): RecordSink {
  const { stdout } = process;
  let lines: RecordLines | undefined;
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
    async ready() {
      const output = lines?.output;
      if (!output?.length) return;
      if (stdout.isTTY) reporter.eraseProgress();
      // The bytes are written over afterwards. A failure to write ends the process.
      await new Promise((resolve) => stdout.write(output.bytes.subarray(0, output.length), resolve));
      output.length = 0;
    },
  };
}
