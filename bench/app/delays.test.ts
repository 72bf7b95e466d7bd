import { expect, it } from 'vitest';
import { delaysOf } from './delays.ts';

it('charges each record its wait for a frame that has caught up with it', () => {
  const frames = [
    { drawnAt: 110, newest: 100 },
    { drawnAt: 120, newest: 102 },
    { drawnAt: 130, newest: 101 },
    { drawnAt: 200, newest: 105 },
  ];
  expect(delaysOf(frames)).toEqual([19, 18, 97, 96, 95]);
});
