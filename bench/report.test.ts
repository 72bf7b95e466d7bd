import { expect, it } from 'vitest';
import { disagreements, formatResults, formatScaling } from './report.ts';

const result = (peerAnswer) => ({
  scenario: 'filter',
  records: 4_000_000,
  measurements: [
    { name: 'Riffle', seconds: [10, 1, 2], answer: 'one', peakMiB: 99.6 },
    { name: 'peer', seconds: [9, 7], answer: peerAnswer },
  ],
});

it('compares medians', () => {
  const rows = formatResults([result('one')])
    .split('\n')
    .slice(2);
  expect(rows.map((row) => row.replace(/ +/g, ' '))).toEqual([
    '| filter | Riffle | 2.00 | 1.00–10.00 | 2.00 | | 100 |',
    '| | peer | 8.00 | 7.00–9.00 | 0.50 | 4.00x | |',
  ]);
});

it('gives growth with and without start-up', () => {
  const run = (seconds, peakMiB) => ({ scenario: 'join', measurements: [{ seconds: [seconds], peakMiB }] });
  const table = formatScaling([{ tiny: run(0.5, 80), tenth: run(1, 100.2), full: run(6, 400) }]);
  expect(table.split('\n')[2].replace(/ +/g, ' ')).toBe('| join | 0.50 | 1.00 | 6.00 | 6.0x | 11.0x | 100 | 400 |');
});

it('names only the scenarios whose answers differ', () => {
  expect(disagreements([result('one'), result('two')])).toEqual([
    'The answers differ in filter:\n  Riffle: one\n  peer: two',
  ]);
});
