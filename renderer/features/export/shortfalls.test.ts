import { expect, it } from 'vitest';
import { noCounts } from '../../../shared/run.ts';
import { gapsOf, lastingShortfallsOf, shortfallsBetween, shortfallsOf } from './shortfalls.ts';

const status = (kind, more = {}) => ({ phase: { kind }, counts: noCounts(), ...more });
const read = (position, problem?) => ({ partitions: [{ partition: 0, start: '0', position, end: '9', problem }] });
const undecodable = { counts: { ...noCounts(), undecodable: 2 } };

it.each([
  ['is done', 'done', {}],
  ['is live', 'live', {}],
  ['was stopped while live', 'stopped', { stoppedWhile: 'live' }],
  ['is a stopped push query', 'stopped', { stoppedWhile: 'live', server: { endless: true } }],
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
  ['stopped', { stoppedWhile: 'live', server: { endless: false } }, 'stopped before its end'],
  ['stopped', { stoppedWhile: 'waiting', browse: read('9') }, 'stopped while it was held up'],
  ['stopped', { stoppedWhile: 'waiting', events: {} }, 'stopped while it was held up'],
  ['live', { incomplete: 'There is a gap.' }, 'There is a gap.'],
  ['done', { browse: read('0', 'No leader.') }, '1 partition could not be read'],
  ['done', { history: read('0', 'No leader.') }, '1 partition could not be read'],
  ['done', undecodable, '2 records could not be decoded, and gave no row'],
  ['done', { ...undecodable, browse: read('9') }, 'left as bytes'],
])('tells what a run that is %s with %j lacks', (phase, more, reason) => {
  expect(shortfallsOf(status(phase, more))).toEqual([expect.stringContaining(reason)]);
});

it.each([
  ['stopped', { stoppedWhile: 'waiting' }],
  ['stopped', { stoppedWhile: 'waiting', browse: read('9') }],
  ['stopped', { stoppedWhile: 'reading', incomplete: 'There is a gap.' }],
  ['live', { incomplete: 'There is a gap.' }],
])('gives the status bar and the banner the reasons of an export, for a run that is %s with %j', (phase, more) => {
  const run = status(phase, { shape: { kind: 'log' }, ...more });
  expect(shortfallsOf(run)).not.toEqual([]);
  expect([lastingShortfallsOf(run), gapsOf(run)]).toEqual([shortfallsOf(run), shortfallsOf(run)]);
});

it.each([
  ['reading', { shape: { kind: 'log' } }],
  ['waiting', { shape: { kind: 'log' } }],
  ['stopped', { stoppedWhile: 'starting' }],
  ['failed', { shape: { kind: 'log' }, rowCount: 0 }],
])('does not mark as incomplete a run that is %s with %j', (phase, more) => {
  expect(lastingShortfallsOf(status(phase, more))).toEqual([]);
});

it.each([
  ['reading', 'done', 'log', 5, []],
  ['reading', 'done', 'log', 4, ['The read had not reached its end.']],
  ['reading', 'done', 'table', 5, ['The read had not reached its end.']],
  ['live', 'failed', 'log', 5, ['The read failed before its end.']],
])('judges an export while a run went from %s to %s: a %s, with %i of 5 rows', (from, to, kind, rows, reasons) => {
  expect(shortfallsBetween(status(from), status(to, { shape: { kind }, rowCount: 5 }), rows)).toEqual(reasons);
});
