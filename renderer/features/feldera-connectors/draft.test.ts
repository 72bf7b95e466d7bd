import { expect, it } from 'vitest';
import { EMPTY_DRAFT, formatOf, withConnection } from './draft.ts';

it("drops the last connection's sign-in for another's brokers, and keeps the user's own options", () => {
  const secured = { kind: 'kafka', name: 'A', bootstrap: 'a:1', sasl: { mechanism: 'PLAIN', username: 'me' } };
  const own = { key: 'client.id', value: 'mine' };
  const first = withConnection({ ...EMPTY_DRAFT, options: [own] }, secured);
  expect(first.options.map(({ key }) => key)).toContain('sasl.password');
  const second = withConnection(first, { kind: 'kafka', name: 'B', bootstrap: 'b:1' });
  expect(second.options).toEqual([{ key: 'bootstrap.servers', value: 'b:1' }, own]);
});

it('leaves out what was chosen for another kind of connector', () => {
  expect(formatOf({ ...EMPTY_DRAFT, kind: 'kafka_output', updates: 'raw' }).updates).toBe('insert_delete');
  expect(formatOf({ ...EMPTY_DRAFT, kind: 'kafka_input', format: 'csv', headers: true }).headers).toBe(false);
});
