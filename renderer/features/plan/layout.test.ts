import { expect, it } from 'vitest';
import { layOut } from './layout.ts';

function placesOf(...inputs) {
  const places = layOut(inputs.map((each, id) => ({ id, inputs: each })));
  return inputs.map((_, id) => [places.get(id).row, places.get(id).column]);
}

it("draws what feeds a join's right side on the right, even when it is planned first", () => {
  expect(placesOf([], [], [0], [1, 2])).toEqual([
    [0, 1],
    [1, 0],
    [1, 1],
    [2, 0.5],
  ]);
});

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
