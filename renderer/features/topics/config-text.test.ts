import { expect, it } from 'vitest';
import { inHumanUnits, parseConfigLines } from './config-text.ts';

it.each([
  ['retention.ms', '604800000', '7 days'],
  ['retention.ms', '5400000', '1.5 hours'],
  ['delete.retention.ms', '86400000', '1 day'],
  ['retention.ms', '-1', 'no limit'],
  ['flush.ms', '9223372036854775807', 'no limit'],
  ['local.retention.bytes', '-2', 'as retention.bytes'],
  ['segment.bytes', '1073741824', '1 GiB'],
  ['max.message.bytes', '1048588', 'about 1 MiB'],
  ['segment.jitter.ms', '0', undefined],
  ['flush.messages', '5000', undefined],
  ['retention.ms', 'soon', undefined],
])('words %s=%s as %s', (name, value, words) => {
  expect(inHumanUnits(name, value)).toBe(words);
});

it('reads pasted settings', () => {
  expect(parseConfigLines('\uFEFFcleanup.policy = compact,delete \r\n\r\n# note\r\na=b=c\nempty=')).toEqual({
    configs: [
      ['cleanup.policy', 'compact,delete'],
      ['a', 'b=c'],
      ['empty', ''],
    ],
  });
});

it.each([
  ['a=1\ncompact', 'Line 2 of the configuration is not name=value.'],
  ['a=1\n\na=2', 'Line 3 of the configuration sets a again.'],
])('refuses %j', (text, problem) => {
  expect(parseConfigLines(text)).toEqual({ problem });
});
