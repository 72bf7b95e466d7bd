import { afterAll, beforeAll, expect, it } from 'vitest';
import { startFelderaDouble } from '../../e2e/doubles/feldera.ts';
import { PIPELINE_ACTIONS } from '../../shared/feldera.ts';
import { WriteGate } from '../runs/write-gate.ts';
import { felderaHandlers } from './feldera-handlers.ts';

const [LOADED, MINE, THEIRS] = ['a', 'b', 'c'].map((table) => `CREATE TABLE ${table} (id INT);`);
const writes = new WriteGate({ onSwitch() {} });
let double;
let handlers;

beforeAll(async () => {
  double = await startFelderaDouble({ apiKey: false });
  const connections = { feldera: () => ({ kind: 'feldera', url: double.url }) };
  handlers = felderaHandlers({ connections, writes, notify() {} });
  writes.set('on', true);
});
afterAll(() => double.stop());

const call = (verb, name, input) => handlers[`feldera.${verb}`]({ connectionId: 'on', name, ...input });

it('sends no write while writes are off', async () => {
  const before = double.requests.length;
  const tries = [
    ...PIPELINE_ACTIONS.map((action) => ['act', { action }]),
    ['save', { code: MINE }],
    ['save', { code: MINE, replaces: LOADED }],
  ];
  for (const [verb, input] of tries)
    await expect(call(verb, 'p', { connectionId: 'off', ...input })).rejects.toMatchObject({ code: 'WRITES_OFF' });
  expect(double.requests).toHaveLength(before);
});

it('replaces only the program that the user has seen', async () => {
  await double.define('shared', THEIRS);
  await expect(call('save', 'shared', { code: MINE })).rejects.toMatchObject({ reason: 'DuplicateName' });
  expect(await call('save', 'shared', { code: MINE, replaces: LOADED })).toEqual({ kind: 'conflict', theirs: THEIRS });
  expect((await call('pipeline', 'shared')).code).toBe(THEIRS);
  expect(await call('save', 'shared', { code: MINE, replaces: THEIRS })).toEqual({ kind: 'saved' });
  expect((await call('pipeline', 'shared')).code).toBe(MINE);
});

it('deletes a pipeline that is running', async () => {
  await double.define('running', LOADED, 'Running');
  await call('act', 'running', { action: 'delete' });
  expect(double.pipelines).not.toContain('running');
});
