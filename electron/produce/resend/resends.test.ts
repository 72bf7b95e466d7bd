import { mkdirSync, readdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { tempFolder } from '../../system/testing/temp-folder.ts';
import { setUpProducing, typed } from '../testing/producing.ts';

vi.mock('node:fs/promises', async (original) => {
  const real = await original();
  return { ...real, rm: vi.fn(real.rm) };
});

it('removes the copies of the sets that a lost page left, and keeps its jobs', async () => {
  const { fixText, resends, jobsFolder } = await setUpProducing();
  const job = await fixText('1\n2\n3\n');
  await job.start({ connectionId: 'sandbox', topic: 'out', partitions: 'key', recordsPerSecond: 1 });
  await resends.pause(job.id);
  const left = await fixText('4\n');

  await resends.releaseAll();
  expect(readdirSync(jobsFolder)).toEqual([job.id]);
  await expect(left.preview({ connectionId: 'sandbox', topic: 'out' })).rejects.toThrow('no longer held');
});

it('produces although an old set cannot be swept away', async () => {
  const jobsFolder = tempFolder();
  mkdirSync(join(jobsFolder, 'locked'));
  vi.mocked(rm).mockRejectedValueOnce(new Error('EBUSY'));
  const { send } = await setUpProducing({}, jobsFolder);
  const position = await send({ connectionId: 'sandbox', topic: 'out', value: typed('a', 'text') });
  expect([position, readdirSync(jobsFolder)]).toEqual([{ partition: 0, offset: '0' }, ['locked']]);
});
