import { expect, it } from 'vitest';
import { DEFAULT_GROUP_SETTINGS as DEFAULTS } from '../../../shared/subscription-groups.ts';
import { readEdits } from './settings.ts';

it('gives only what differs, and keeps every digit of a start', () => {
  const edits = { maxRetryCount: ' 3 ', liveBufferSize: '500', resolveLinks: false, startFrom: '9007199254740993' };
  expect(readEdits(DEFAULTS, edits, 'orders')).toEqual({
    changes: { maxRetryCount: 3, startFrom: 9007199254740993n },
    problems: {},
  });
  expect(readEdits(DEFAULTS, { startFrom: 'C:9/P:7' }, '$all').changes).toEqual({
    startFrom: { commit: 9n, prepare: 7n },
  });
});

it.each([
  ['messageTimeoutMs', ''],
  ['messageTimeoutMs', '30s'],
  ['messageTimeoutMs', '2147483648'],
  ['maxRetryCount', '-1'],
  ['liveBufferSize', '0'],
  ['readBatchSize', '500'],
  ['startFrom', 'C:9/P:7'],
])('marks %s of "%s"', (name, text) => {
  expect(Object.keys(readEdits(DEFAULTS, { [name]: text }, 'orders').problems)).toEqual([name]);
});
