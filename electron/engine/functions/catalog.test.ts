import { expect, it } from 'vitest';
import { parseSignature } from '../../../shared/ksql/check/signatures.ts';
import { rowsOf } from '../testing/query.ts';
import { describeFunctions, FUNCTIONS } from './catalog.ts';
import { EXAMPLE_ROWS, functionsPage } from './testing/manual.ts';

it.each(describeFunctions())('gives what the example of $name says', async ({ name, kind, example }) => {
  const [expression, result] = example;
  const records = (kind === 'aggregate' ? EXAMPLE_ROWS : [{}]).map((row) => JSON.stringify(row));
  const rows = await rowsOf(`CREATE STREAM t (n INT, s STRING); SELECT ${expression} FROM t`, records);
  expect(expression).toContain(`${name}(`);
  expect(rows.map(([cell]) => String(cell ?? 'NULL').replace(/^#/, '')).join('; ')).toBe(result);
});

it('declares no name twice', () => {
  expect(describeFunctions()).toHaveLength(FUNCTIONS.size);
});

it('has no misspelt type in a signature', () => {
  for (const { name, overloads } of FUNCTIONS.values()) {
    for (const [text, { returns }] of Object.entries(overloads)) {
      const { parameters, result } = parseSignature(text);
      expect(JSON.stringify(parameters), name).not.toContain('"argument"');
      const named = [...JSON.stringify(result).matchAll(/"argument","name":"(\w*)"/g)].map(([, word]) => word);
      expect(returns ? [] : named.filter((word) => !parameters.some((each) => each.name === word)), name).toEqual([]);
    }
  }
});

it('has an up-to-date page in the manual, which `npm run docs` writes', async () => {
  await expect(functionsPage()).toMatchFileSnapshot('../../../docs/functions.md');
});
