import { expect, it } from 'vitest';
import { query } from '../../testing/query.ts';
import { FUNCTIONS } from '../catalog.ts';

function select(expression: string, record = '{"n": 0}') {
  return query(`SELECT ${expression} AS result FROM t;`, [record]);
}

/** Rows of an expression, its result, and any record to compute it on. */
export function itGives(rows: readonly (readonly [string, unknown, string?])[]) {
  it.each(rows.map(([expression, result, record]) => [expression, result, record] as const))(
    '%s gives %j',
    async (expression, result, record) => {
      const { rows: given, problems } = await select(expression, record);
      expect({ given, problems }).toEqual({ given: [[result]], problems: [] });
    },
  );
}

/** Each gives NULL, and a problem that says why. */
export function itFails(rows: readonly (readonly [string, string, string?])[]) {
  it.each(rows.map(([expression, reason, record]) => [expression, reason, record] as const))(
    '%s fails with %j',
    async (expression, reason, record) => {
      const { rows: given, problems } = await select(expression, record);
      expect(given).toEqual([[null]]);
      expect(JSON.stringify(problems)).toContain(reason);
    },
  );
}

export function itRefuses(rows: readonly (readonly [string, string])[]) {
  it.each(rows)('%s is refused with %j', async (expression, reason) => {
    await expect(select(expression)).rejects.toThrow(reason);
  });
}

/** A function's first overload, bound as a ksqlDB server would run it. */
export function asServer(name: string, types: readonly string[] = [], constants: readonly unknown[] = []) {
  const [overload] = Object.values(FUNCTIONS.get(name).overloads);
  const call = { types: types.map((kind) => ({ kind })), constants, asServer: true };
  return overload.bind(call, overload.returns?.(call) ?? call.types[0]);
}
