import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { StatusPublisher } from './status-publisher.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function liveRun() {
  const run = { kind: 'live', read: 0, rowCount: 0, sent: [] };
  const publisher = new StatusPublisher(
    () => ({ phase: { kind: run.kind }, rowCount: run.rowCount, counts: { read: run.read } }),
    (status) => run.sent.push(status),
  );
  publisher.publish();
  run.changed = () => publisher.changed(run.rowCount, run.behindSince);
  run.readFor = (millis, perMilli) => {
    for (let step = 0; step < millis; step++) {
      vi.advanceTimersByTime(1);
      run.read += perMilli;
      run.changed();
    }
  };
  return run;
}

it('sends the first rows at once, and later ones after a pause', () => {
  const run = liveRun();
  for (run.rowCount = 1; run.rowCount < 9; run.rowCount++) run.changed();
  expect(run.sent.map(({ rowCount }) => rowCount)).toEqual([0, 1]);
  vi.advanceTimersByTime(50);
  expect(run.sent.map(({ rowCount }) => rowCount)).toEqual([0, 1, 9]);
});

it('sends twenty statuses a second, with the recent rate', () => {
  const run = liveRun();
  run.readFor(3000, 100);
  run.readFor(3000, 5);
  expect(run.sent.length / 6).toBeCloseTo(20, 0);
  expect(run.sent.at(-1).recordsPerSecond / 5000).toBeCloseTo(1, 1);
});

it('sends four statuses a second once history has been read for a while', () => {
  const run = liveRun();
  run.kind = 'reading';
  run.readFor(2000, 100);
  const early = run.sent.length;
  run.readFor(5000, 100);
  expect(run.sent.length - early).toBe(20);
});

it('sends fewer statuses while a live run is behind its source, and more again once it has caught up', () => {
  const run = liveRun();
  const sentIn = (millis) => {
    const before = run.sent.length;
    run.readFor(millis, 100);
    return run.sent.length - before;
  };
  run.behindSince = performance.now();
  sentIn(1000);
  expect(sentIn(2000)).toBe(8);
  run.behindSince = undefined;
  expect(sentIn(1000)).toBe(20);
});

it('lets the rate fall to zero, and then is silent', () => {
  const run = liveRun();
  run.readFor(500, 10);
  vi.advanceTimersByTime(3000);
  expect(run.sent.at(-1).recordsPerSecond).toBe(0);
  expect(vi.getTimerCount()).toBe(0);
  const sent = run.sent.length;
  run.readFor(1000, 0);
  expect(run.sent).toHaveLength(sent);
});

it('gives no negative rate when the run starts over', () => {
  const run = liveRun();
  run.readFor(3000, 10);
  run.read = 0;
  run.readFor(200, 1);
  expect(Math.min(...run.sent.map(({ recordsPerSecond }) => recordsPerSecond))).toBe(0);
});

it('stops the clock when the run ends', () => {
  const run = liveRun();
  vi.advanceTimersByTime(700);
  run.kind = 'done';
  run.changed();
  vi.advanceTimersByTime(5000);
  run.rowCount++;
  run.changed();
  expect(run.sent.map(({ elapsedMs }) => elapsedMs)).toEqual([0, 700, 700]);
});
