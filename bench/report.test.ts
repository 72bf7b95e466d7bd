import { expect, it } from 'vitest';
import { disagreements, formatResults } from './report.ts';

const result = (peerAnswer) => ({
  scenario: 'filter',
  records: 4_000_000,
  measurements: [
    { name: 'Riffle', seconds: [10, 1, 2], answer: 'one' },
    { name: 'peer', seconds: [9, 7], answer: peerAnswer },
  ],
});

it('compares medians', () => {
  const rows = formatResults([result('one')])
    .split('\n')
    .slice(2);
  expect(rows.map((row) => row.replace(/ +/g, ' '))).toEqual([
    '| filter | Riffle | 2.00 | 1.00–10.00 | 2.00 | |',
    '| | peer | 8.00 | 7.00–9.00 | 0.50 | 4.00x |',
  ]);
});

it('names only the scenarios whose answers differ', () => {
  expect(disagreements([result('one'), result('two')])).toEqual([
    'The answers differ in filter:\n  Riffle: one\n  peer: two',
  ]);
});
