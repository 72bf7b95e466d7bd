import { expect, it } from 'vitest';
import { counted } from './wording.ts';

it.each([
  [0, '0 rows'],
  [1, '1 row'],
  [999, '999 rows'],
  [1_234_567, '1,234,567 rows'],
])('words %i as %s', (count, text) => {
  expect(counted(count, 'row')).toBe(text);
});
