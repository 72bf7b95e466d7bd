import { describe, expect, it } from 'vitest';
import { RiffleError } from '../../shared/errors.ts';
import { describeCounts, describeError } from './messages.ts';

function pointAt(word, text) {
  const start = text.indexOf(word);
  const error = new RiffleError('SYNTAX', 'Wrong.', { hint: 'Mend it.', span: { start, end: start + word.length } });
  return describeError(error, text).split('\n');
}

describe('messages', () => {
  it('puts carets under the mistake, after tabs and CRLF too', () => {
    expect(pointAt('FORM', 'SELECT a\r\n\tb FORM t\r\nLIMIT 1')).toEqual([
      'error: Wrong.',
      '  at line 2, column 4',
      '  |  b FORM t',
      '  |    ^^^^',
      'hint: Mend it.',
      '',
    ]);
  });

  it('shows only the surroundings in a very long line', () => {
    const [, position, code, carets] = pointAt('FORM', `${'a'.repeat(5000)} FORM ${'b'.repeat(5000)}`);
    expect(position).toBe('  at line 1, column 5002');
    expect(code.length).toBeLessThan(130);
    expect(code.slice(carets.indexOf('^'), carets.length)).toBe('FORM');
  });

  it('hides a password on the line that it quotes', () => {
    expect(pointAt('oops', "WITH ('db.password'='it''s', oops)").slice(2, 4)).toEqual([
      "  | WITH ('db.password'='*****', oops)",
      '  |                              ^^^^',
    ]);
  });

  it('escapes what a terminal would obey', () => {
    expect(describeError(new Error('a\x1b[2J\nb\x9b\u202e'), '')).toBe('error: a\\u001b[2J\\u000ab\\u009b\\u202e\n');
  });

  it('mentions the rarer counts only when there are some', () => {
    const counts = { read: 1_234_567, matched: 0, undecodable: 0, late: 1000, failed: 0 };
    expect(describeCounts(counts)).toBe('1,234,567 read, 0 matched, 1,000 late');
    expect(describeCounts({ ...counts, matched: 1 }, true)).toBe('1,234,567 read, 1 row, 1,000 late');
  });
});

it("hides a secret in a connector's JSON, and keeps the position after it", () => {
  const text = '{"sasl.password": "a\\"b", "topic": 7}';
  const error = new RiffleError('INVALID_QUERY', 'Not text.', { span: { start: 35, end: 36 } });
  expect(describeError(error, text)).toContain(`| {"sasl.password": "****", "topic": 7}\n  | ${' '.repeat(35)}^\n`);
});
