import { setImmediate } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { TaskQueue } from './task-queue.ts';

it('starts a task when the one before has ended, even by failing', async () => {
  const [queue, ended] = [new TaskQueue(), []];
  const failing = queue.run(async () => {
    await setImmediate();
    ended.push('slow');
    throw new Error('broken');
  });
  const next = queue.run(async () => ended.push('quick'));
  await queue.settled();
  expect(ended).toEqual(['slow', 'quick']);
  await expect(failing).rejects.toThrow('broken');
  expect(await next).toBe(2);
});
