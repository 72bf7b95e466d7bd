import { expect, it } from 'vitest';
import { operandText, parseOperand } from './filters.ts';

it.each([
  ['9007199254740993', { kind: 'number', text: '9007199254740993' }],
  [' eu-west ', 'eu-west'],
  ['007', '007'],
  ['"42"', '42'],
  ['""', ''],
  ['null', 'null'],
  ['false', false],
  ['0xff00', { kind: 'bytes', hex: 'ff00' }],
  ['0xAbCd', '0xAbCd'],
  ['{ "a b": [1.10, "\\" x"] }', { kind: 'json', text: '{"a b":[1.10,"\\" x"]}' }],
  ['{oops', '{oops'],
])('reads %s, and again once it is written back', (typed, operand) => {
  expect(parseOperand(typed)).toEqual(operand);
  expect(parseOperand(operandText(operand))).toEqual(operand);
});
