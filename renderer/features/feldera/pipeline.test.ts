import { describe, expect, it } from 'vitest';
import { connectionRows } from '../connections/rows.ts';
import { problemsOf, withLineFeeds } from './program.ts';
import { pipelineContents } from './rows.ts';
import { actionsFor, stateOf } from './state.ts';

const AT_REST = {
  name: 'marks',
  compilation: 'Success',
  deployment: 'Stopped',
  desired: 'Stopped',
  storage: 'Cleared',
};

it.each([
  [{}, 'Stopped', 'start startPaused delete'],
  [{ compilation: 'CompilingRust' }, 'Compiling Rust', 'start startPaused delete'],
  [{ compilation: 'SqlError' }, 'SQL error', 'delete'],
  [{ desired: 'Running' }, 'Starting', 'stop delete'],
  [{ deployment: 'Running', desired: 'Running' }, 'Running', 'pause stop delete'],
  [{ deployment: 'Paused', desired: 'Paused' }, 'Paused', 'resume stop delete'],
  [{ deployment: 'Running' }, 'Stopping', 'delete'],
  [{ deployment: 'Replaying', desired: 'Running' }, 'Replaying', 'stop delete'],
  [{ storage: 'Clearing' }, 'Clearing', 'delete'],
  [{ storage: 'InUse', failure: 'Out of memory' }, 'Failed', 'start startPaused clear delete'],
  [{ desired: 'Running', failure: 'Out of memory' }, 'Failed', 'start startPaused delete'],
])('calls %j "%s", and offers %s', (change, label, actions) => {
  const status = { ...AT_REST, ...change };
  expect([stateOf(status).label, actionsFor(status).join(' ')]).toEqual([label, actions]);
});

it.each([
  ['SELECT\r\n  wieght\r\nFROM t', [2, 3, 2, 8], 'wieght'],
  ["SELECT '😀', x", [1, 14, 1, 14], 'x'],
  ['SELECT (\n', [2, 1, 2, 1], '(\n'],
])('underlines the place of a message in %j', (code, [line, column, endLine, endColumn], underlined) => {
  const messages = [{ message: 'no place' }, { warning: true, place: { line, column, endLine, endColumn } }];
  const shown = problemsOf({ code, messages }).map(({ severity, span }) => [
    severity,
    withLineFeeds(code).slice(span.start, span.end),
  ]);
  expect(shown).toEqual([['warning', underlined]]);
});

describe('the sidebar', () => {
  const marks = {
    tables: [{ name: 'grades', columns: [{ name: 'maths' }] }],
    views: [{ name: 'averages', columns: [] }],
  };
  const contents = pipelineContents([AT_REST, { name: 'parcels' }], new Map([['marks', { ok: true, value: marks }]]));
  const shown = (filter, ...expanded) => {
    const toggled = Object.fromEntries(expanded.map((name) => [`f feldera ${name}`, true]));
    return connectionRows({ kind: 'feldera', id: 'f' }, { list: { contents }, declarations: [], toggled, filter })
      .slice(1)
      .map(({ text, content }) => text ?? (content.column ?? content.relation ?? content.status)?.name ?? content.kind);
  };

  it('shows what has been expanded', () => {
    expect(shown('')).toEqual(['marks', 'parcels', 'new']);
    const rows = shown('', 'pipeline marks', 'table marks grades', 'pipeline parcels');
    expect(rows).toEqual(['marks', 'grades', 'maths', 'averages', 'parcels', 'Loading…', 'new']);
  });

  it('finds a view under a closed pipeline', () => {
    expect(shown('aver')).toEqual(['marks', 'averages']);
    expect(shown('zebra')).toEqual(['Nothing matches']);
  });
});
