import { expect, it } from 'vitest';
import { coverageOf, describeOffsets, describeScope, fractionRead } from './coverage.ts';

it('adds up what was and was not read, with offsets past 2^53', () => {
  const far = {
    partition: 0,
    start: '9007199254740993',
    position: '9007199254740996',
    end: '9007199254740997',
    oldest: { offset: '9007199254740993', time: 20 },
  };
  const live = {
    partition: 1,
    start: '0',
    position: '9',
    end: '5',
    oldest: { offset: '0', time: 10 },
    heldBack: { from: '9', to: '11' },
  };
  const lost = { partition: 2, start: '0', position: '0', end: '0', problem: 'No leader.' };
  expect(coverageOf([far, live, lost])).toEqual({
    read: 12,
    unread: 1,
    heldBack: 2,
    unreadable: [2],
    oldestTime: 10,
    trimmed: true,
  });
  expect([far, live, lost].map(fractionRead)).toEqual([0.75, 1, 0]);
  expect(describeOffsets(far.start, far.position)).toBe('9007199254740993 to 9007199254740995');
});

it('calls a range the whole topic only when it is', () => {
  const all = { from: { kind: 'start' }, to: { kind: 'live' } };
  expect(describeScope(all)).toBe('Whole topic');
  expect(describeScope({ ...all, partitions: [0, 1, 2, 5] })).toBe('Everything, partitions 0–2, 5');
  expect(describeScope({ ...all, to: { kind: 'offset', offset: '7' } })).toBe('Everything to offset 7');
});
