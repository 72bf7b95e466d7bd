import { expect, it } from 'vitest';
import { layOut } from './layout.ts';

const placesOf = (...inputs) =>
  [...layOut(inputs.map((each, id) => ({ id, inputs: each }))).values()].map(({ row, column }) => [row, column]);

it('centres a join under its inputs, and puts a source just above the step that it feeds', () => {
  expect(placesOf([], [0], [], [1, 2], [3])).toEqual([
    [0, 0],
    [1, 0],
    [1, 1],
    [2, 0.5],
    [3, 0.5],
  ]);
});

it('keeps apart two steps that read one source', () => {
  expect(placesOf([], [0], [0], [1, 2])).toEqual([
    [0, 0],
    [1, 0],
    [1, 1],
    [2, 0.5],
  ]);
});
