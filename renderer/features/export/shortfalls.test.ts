import { expect, it } from 'vitest';
import { noCounts } from '../../../shared/run.ts';
import { shortfallsBetween, shortfallsOf } from './shortfalls.ts';

const status = (kind, more = {}) => ({ phase: { kind }, counts: noCounts(), ...more });
const read = (position, problem?) => ({ partitions: [{ partition: 0, start: '0', position, end: '9', problem }] });
const undecodable = { counts: { ...noCounts(), undecodable: 2 } };

it.each([
  ['is done', 'done', {}],
  ['is live', 'live', {}],
  ['was stopped while live', 'stopped', { caughtUp: true }],
  ['is a stopped push query', 'stopped', { caughtUp: true, server: { endless: true } }],
  ['was stopped with every offset read', 'stopped', { browse: read('9') }],
  ['is a view of a stream', 'reading', { events: {} }],
])('finds nothing missing from a run that %s', (_, phase, more) => {
  expect(shortfallsOf(status(phase, more))).toEqual([]);
});

it.each([
  ['reading', {}, 'had not reached its end'],
  ['waiting', {}, 'had not reached its end'],
  ['failed', {}, 'failed before its end'],
  ['failed', { events: {} }, 'failed before its end'],
  ['waiting', { events: {} }, 'had not reached its end'],
  ['stopped', {}, 'stopped before its end'],
  ['stopped', { browse: read('4') }, 'stopped before its end'],
  ['stopped', { caughtUp: true, server: { endless: false } }, 'stopped before its end'],
  ['live', { incomplete: 'There is a gap.' }, 'There is a gap.'],
  ['done', { browse: read('0', 'No leader.') }, '1 partition could not be read'],
  ['done', { history: read('0', 'No leader.') }, '1 partition could not be read'],
  ['done', undecodable, '2 records could not be decoded, and gave no row'],
  ['done', { ...undecodable, browse: read('9') }, 'left as bytes'],
])('tells what a run that is %s with %j lacks', (phase, more, reason) => {
  expect(shortfallsOf(status(phase, more))).toEqual([expect.stringContaining(reason)]);
});

it.each([
  ['reading', 'done', 'log', 5, []],
  ['reading', 'done', 'log', 4, ['The read had not reached its end.']],
  ['reading', 'done', 'table', 5, ['The read had not reached its end.']],
  ['live', 'failed', 'log', 5, ['The read failed before its end.']],
])('judges an export while a run went from %s to %s: a %s, with %i of 5 rows', (from, to, kind, rows, reasons) => {
  expect(shortfallsBetween(status(from), status(to, { shape: { kind }, rowCount: 5 }), rows)).toEqual(reasons);
});
