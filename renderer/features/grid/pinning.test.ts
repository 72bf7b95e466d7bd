import { expect, it } from 'vitest';
import { pinsThatFit } from './pinning.ts';

const pinned = (width, hide = false) => ({ pinned: 'left', width, hide });
const DEFS = [pinned(40), pinned(200), pinned(900, true), pinned(300), { width: 5000 }];

it.each([
  [1000, 5],
  [600, 3],
  [300, 1],
  [50, 1],
])('in a grid of %i pixels, leaves the first %i columns as they are', (width, count) => {
  expect(pinsThatFit(DEFS, width)).toBe(count);
});
