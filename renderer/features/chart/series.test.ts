import { expect, it } from 'vitest';
import { colourToken, withColours } from './series.ts';

const series = (...ids) => ids.map((id) => ({ id }));

it("keeps a group's colour as others come and go, and never shares one", () => {
  const second = withColours(series('a', 'c', 'd'), withColours(series('b', 'c'), []));
  expect(second.map(({ slot }) => slot)).toEqual([0, 1, 2]);
  const most = withColours(series(...'abcdefghijkl', 'other'), []);
  expect(new Set(most.map(colourToken)).size).toBe(13);
});
