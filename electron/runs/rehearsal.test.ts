import { expect, it } from 'vitest';
import { rehearse } from './rehearsal.ts';

// A run's process ignores its failure.
it('takes rows all the way into a result', async () => {
  expect(await rehearse(new AbortController().signal)).toHaveLength(300);
});
