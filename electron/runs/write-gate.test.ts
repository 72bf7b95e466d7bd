import { beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { WriteGate } from './write-gate.ts';

const MINUTE = 60_000;
const OFF = { code: 'WRITES_OFF' };

beforeEach(() => {
  vi.useFakeTimers();
  return () => vi.useRealTimers();
});

/** A gate before a double of a writer. */
function setUp() {
  const double = { prepare: vi.fn(), write: vi.fn() };
  const owner = { openWriter: vi.fn(async () => double), onSwitch: vi.fn(), onCreate: vi.fn() };
  const gate = new WriteGate(owner);
  function startRun(connectionId = 'a') {
    const ended = new AbortController();
    onTestFinished(() => ended.abort());
    const revoke = vi.fn();
    return { ended, revoke, ...gate.writerFor(connectionId)(ended.signal, revoke) };
  }
  return { gate, owner, double, startRun };
}

it('starts off, connects to nothing while off, and is on for one connection at a time', async () => {
  const { gate, owner, startRun } = setUp();
  gate.set('b', true);
  await expect(startRun().prepare('t', 'stream')).rejects.toMatchObject(OFF);
  await expect(startRun().write('t', [])).rejects.toMatchObject(OFF);
  expect(owner.openWriter).not.toHaveBeenCalled();
  await startRun('b').prepare('t', 'stream');
  expect(owner.onCreate.mock.calls).toEqual([['b']]);
});

it('is always on for the Sandbox', async () => {
  const { gate, double, startRun } = setUp();
  gate.set('sandbox', false);
  await startRun('sandbox').write('t', []);
  expect(double.write).toHaveBeenCalledOnce();
});

it('goes off 15 minutes after the last write', async () => {
  const { gate, owner, startRun } = setUp();
  gate.set('a', true);
  const run = startRun();
  vi.advanceTimersByTime(14 * MINUTE);
  await run.write('t', []);
  vi.advanceTimersByTime(14 * MINUTE);
  expect(owner.onSwitch).toHaveBeenLastCalledWith('a', true);
  vi.advanceTimersByTime(MINUTE);
  expect(owner.onSwitch).toHaveBeenLastCalledWith('a', false);
  expect(run.revoke.mock.calls[0][0].message).toContain('after 15 minutes');
});

it('counts the time that the computer slept', async () => {
  const { gate, startRun } = setUp();
  gate.set('a', true);
  vi.setSystemTime(Date.now() + 15 * MINUTE);
  await expect(startRun().write('t', [])).rejects.toMatchObject(OFF);
});

it('stops the runs that write, for good, when it is turned off', async () => {
  const { gate, owner, double, startRun } = setUp();
  gate.set('a', true);
  const [writing, closed, reading] = [startRun(), startRun(), startRun()];
  await Promise.all([writing.prepare('t'), closed.prepare('t')]);
  closed.ended.abort();
  gate.turnAllOff();
  expect([writing, closed, reading].map(({ revoke }) => revoke.mock.calls.length)).toEqual([1, 0, 0]);
  expect(owner.openWriter.mock.calls.map(([, signal]) => signal.aborted)).toEqual([true, true]);
  gate.set('a', true);
  await expect(writing.write('t', [])).rejects.toMatchObject(OFF);
  expect(double.write).not.toHaveBeenCalled();
});
