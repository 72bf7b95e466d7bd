import { afterEach, expect, it, vi } from 'vitest';
import { paced } from './paced.ts';

afterEach(() => vi.useRealTimers());

it('runs at once, then once more for all the requests made meanwhile', async () => {
  vi.useFakeTimers();
  const task = vi.fn(async () => {});
  const request = paced(task, () => 100);
  request();
  request();
  request();
  await vi.advanceTimersByTimeAsync(99);
  expect(task).toHaveBeenCalledTimes(1);
  await vi.advanceTimersByTimeAsync(1000);
  expect(task).toHaveBeenCalledTimes(2);
});

it('rests according to how long the run took', async () => {
  vi.useFakeTimers();
  const task = vi.fn(() => new Promise<void>((resolve) => setTimeout(resolve, 100)));
  const request = paced(task, (tookMs) => tookMs * 9);
  request();
  request();
  await vi.advanceTimersByTimeAsync(999);
  expect(task).toHaveBeenCalledTimes(1);
  await vi.advanceTimersByTimeAsync(1);
  expect(task).toHaveBeenCalledTimes(2);
});
