import { expect, it } from 'vitest';
import { digestLines } from './answer.ts';

const ANSWER = ['{"a":1.5,"b":{"c":"é","d":[1,2]}}', '{"a":2}'];

it('ignores the order of lines and keys, and the spelling of values', async () => {
  const respelt = ['{ "a": 2.0 }', '{"b":{"d":[1,2],"c":"\\u00e9"},"a":1.50}'];
  expect(await digestLines(respelt)).toBe(await digestLines(ANSWER));
});

it.each([
  ['a missing row', [ANSWER[0]]],
  ['a repeated row', [ANSWER[0], ANSWER[0]]],
  ['another value', [ANSWER[0], '{"a":2.01}']],
  ['another type', [ANSWER[0], '{"a":"2"}']],
  ['an extra null', [ANSWER[0], '{"a":2,"b":null}']],
  ['a reordered array', ['{"a":1.5,"b":{"c":"é","d":[2,1]}}', ANSWER[1]]],
])('notices %s', async (_, lines) => {
  expect(await digestLines(lines)).not.toBe(await digestLines(ANSWER));
});
