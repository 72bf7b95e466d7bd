import { PassThrough } from 'node:stream';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { Losses } from '../kafka/read/losses.ts';
import { reportListener } from '../sources/report-listener.ts';
import { Reporter } from './reporter.ts';

function start(isTTY) {
  const stream = Object.assign(new PassThrough({ encoding: 'utf8', highWaterMark: 1e6 }), { isTTY });
  const reporter = new Reporter(stream);
  return { stream, reporter, report: reporter.report };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

describe('the reporter', () => {
  it.each([
    [true, '\r\x1b[Kreading 42%: 0 read, 0 matched\r\x1b[K'],
    [false, null],
  ])('shows progress only on a terminal (%s)', (isTTY, expected) => {
    const { stream, reporter, report } = start(isTTY);
    report.phase = { kind: 'reading', fraction: 0.425 };
    vi.advanceTimersToNextTimer();
    reporter.finish();
    expect(stream.read()).toBe(expected);
  });

  it("tells a live run's problems and notices as they come, once each", () => {
    const { stream, reporter, report } = start(false);
    report.phase = { kind: 'live' };
    report.addProblem('failed', () => ({ position: 'here', cause: 'why' }));
    report.setNotice('field', 'No record had it.');
    vi.advanceTimersByTime(1000);
    expect(stream.read()).toBe('failed: here: why\nnote: No record had it.\n');
    reporter.finish();
    expect(stream.read()).toBeNull();
  });

  it("tells a live run's growing loss when it begins, and again at the finish", () => {
    const { stream, reporter, report } = start(false);
    report.phase = { kind: 'live' };
    for (const count of [2, 3, 4]) {
      report.setLoss('s', `${count} had gone.`);
      vi.advanceTimersByTime(1000);
    }
    expect(stream.read()).toBe('incomplete: 2 had gone.\n');
    reporter.finish();
    expect(stream.read()).toBe('incomplete: 4 had gone.\n');
  });

  it('tells each loss of a read once, as it comes', () => {
    const { stream, reporter, report } = start(false);
    report.phase = { kind: 'live' };
    const losses = new Losses('t', reportListener(report));
    losses.addDeleted({ partition: 0, start: 0n, end: 5n });
    vi.advanceTimersByTime(1000);
    expect(stream.read()).toMatch(/^incomplete: Missed up to 5 records of "t".*\n$/);
    losses.remark('cut', 'The end went back.');
    vi.advanceTimersByTime(1000);
    expect(stream.read()).toBe('incomplete: The end went back.\n');
    report.setWaiting('Away.');
    reporter.stopFollowing();
    reporter.finish();
    expect(stream.read()).toBe('waiting: Away.\nincomplete: The read was stopped while it was held up.\n');
  });

  it.each([
    [{ kind: 'live' }, null, true],
    [{ kind: 'reading', fraction: 0.5 }, 'note: The read was stopped before it had caught up.\n', true],
    [
      { kind: 'waiting', reason: 'Away.' },
      'waiting: Away.\nincomplete: The read was stopped while it was held up.\n',
      false,
    ],
  ])('tells whether following had caught up when it was stopped: %j', (phase, text, isWhole) => {
    const { stream, reporter, report } = start(false);
    report.phase = phase;
    reporter.stopFollowing();
    reporter.finish();
    expect([stream.read(), reporter.isWhole]).toEqual([text, isWhole]);
  });

  it('says how many problems it did not list', () => {
    const { stream, reporter, report } = start(false);
    for (let n = 0; n < 1005; n++) report.addProblem('undecodable', () => ({ position: `${n}`, cause: '' }));
    reporter.finish();
    expect(stream.read()).toMatch(
      /undecodable: 999: \n… and 5 more\nincomplete: 1,005 records could not be decoded.\n$/,
    );
  });
});
