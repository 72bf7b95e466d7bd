import { expect, it, vi } from 'vitest';
import { RiffleError } from '../../shared/errors.ts';
import { dispatch } from './dispatcher.ts';

const call = { fromOwnPage: true, name: 'run.rows', input: { runId: 'a', start: 0, count: 10 } };

it('hands a handler only the fields of its contract', async () => {
  const reply = await dispatch({ 'run.rows': async (input) => input }, { ...call, input: { ...call.input, extra: 1 } });
  expect(reply).toEqual({ ok: true, value: call.input });
});

it.each([
  [10_000, true],
  [10_001, false],
])('holds a capture to its limit on records: %i', async (count, ok) => {
  const input = { runId: 'a', connectionId: 'c', topic: 't', statements: '', count };
  expect(await dispatch({ 'test.capture': () => [] }, { ...call, name: 'test.capture', input })).toMatchObject({ ok });
});

it('turns a thrown error into a reply', async () => {
  const fail = () => {
    throw new RiffleError('RUN_LOST', 'Gone.', { hint: 'Run it again.' });
  };
  const error = { code: 'RUN_LOST', message: 'Gone.', hint: 'Run it again.' };
  expect(await dispatch({ 'run.rows': fail }, call)).toEqual({ ok: false, error });
});

it.each([
  [{ fromOwnPage: false }, /own page/],
  [{ name: 'toString' }, /no call named/],
  [{ input: undefined }, /Bad input to run.rows/],
  [{ input: { ...call.input, count: 1e9 } }, /count/],
])('refuses %o', async (difference, message) => {
  const handler = vi.fn();
  const reply = await dispatch({ 'run.rows': handler }, { ...call, ...difference });
  expect(reply.error.message).toMatch(message);
  expect(handler).not.toHaveBeenCalled();
});
