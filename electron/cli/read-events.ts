import type { ScanRequest } from '../browse/scan.ts';
import { compilePattern } from '../browse/search/pattern.ts';
import { eventLine, eventMatches } from '../events/source/lines.ts';
import { shown } from '../events/source/log.ts';
import type { EventSource } from '../events/source/source.ts';
import { reportListener } from '../sources/report-listener.ts';
import { Output } from './output.ts';
import type { Reporter } from './reporter.ts';

/** `riffle read` of an event stream. */
export async function printEvents(
  source: EventSource,
  { topic, range, search }: ScanRequest,
  reporter: Reporter,
  signal: AbortSignal,
): Promise<void> {
  const { report } = reporter;
  const pattern = search?.text ? await compilePattern(search) : undefined;
  const { to } = range;
  const from =
    range.from.kind === 'last' ? ({ kind: 'time', time: Date.now() - range.from.millis } as const) : range.from;
  const earliest = from.kind === 'time' ? from.time : Number.NEGATIVE_INFINITY;
  const latest = to.kind === 'time' ? to.time : Number.POSITIVE_INFINITY;
  const output = new Output(process.stdout, undefined, () => process.stdout.isTTY && reporter.eraseProgress());
  const listener = reportListener(report);
  const read = await source.readEvents({ topic, range: { ...range, from }, listener }, signal);
  for await (const batch of read.batches()) {
    const inRange = batch.filter((each) => shown(each).created >= earliest && shown(each).created < latest);
    const matches = pattern ? inRange.filter((each) => eventMatches(pattern, each)) : inRange;
    report.counts.read += inRange.length;
    report.counts.matched += matches.length;
    report.phase =
      read.caughtUp && to.kind === 'live' ? { kind: 'live' } : { kind: 'reading', fraction: read.fraction };
    output.write(matches.map(eventLine).join(''));
    output.flush();
    await output.ready(signal);
  }
}
