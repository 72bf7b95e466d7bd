import { expect, it } from 'vitest';
import { hold, replyBuffer } from './reply-buffers.ts';

const SIZE = 2 * 1024 * 1024;

it('reuses a reply only once its last holder lets go', () => {
  const reply = replyBuffer(SIZE);
  const [first, second] = [hold(reply), hold(reply.subarray(100))];
  first();
  first();
  expect(replyBuffer(SIZE).buffer === reply.buffer).toBe(false);
  second();
  expect(replyBuffer(SIZE).buffer === reply.buffer).toBe(true);
  expect(replyBuffer(SIZE).buffer === reply.buffer).toBe(false);
});
