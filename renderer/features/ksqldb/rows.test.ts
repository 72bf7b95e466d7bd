import { expect, it } from 'vitest';
import { connectionRows } from '../connections/rows.ts';
import { behind } from './lag.ts';
import { serverContents } from './rows.ts';

const CATALOG = {
  sources: [
    { name: 'RIDES', kind: 'STREAM', fields: [{ name: 'ID' }, { name: 'FARE' }] },
    { name: 'TOTALS', kind: 'TABLE', fields: [] },
  ],
  queries: [{ id: 'CTAS_TOTALS_1' }],
  topics: [{ name: 'RIDES' }],
  failures: {},
};

function shown({ catalog = CATALOG, toggled = {}, filter = '' }) {
  const list = { kind: 'loaded', contents: serverContents(catalog) };
  const rows = connectionRows({ kind: 'ksqldb', id: 's' }, { list, declarations: [], toggled, filter }).slice(1);
  expect(new Set(rows.map(({ key }) => key)).size).toBe(rows.length);
  return rows.map(({ label, text, error, content }) => {
    const item = content?.[content.kind];
    return label ?? text ?? error?.message ?? item.name ?? item.id;
  });
}

it('lists a server by folder, and a source by column', () => {
  expect(shown({ toggled: { 's ksqldb source RIDES': true } }).join(' ')).toBe(
    'Streams RIDES ID FARE Tables TOTALS Queries CTAS_TOTALS_1 Topics',
  );
});

it('finds a name in a folder that was closed', () => {
  expect(shown({ filter: 'ride', toggled: { 's folder Streams': false } })).toEqual([
    'Streams',
    'RIDES',
    'Topics',
    'RIDES',
  ]);
  expect(shown({ filter: 'x' })).toEqual(['Nothing matches']);
});

it('says why a list is missing, beside the others', () => {
  const catalog = { ...CATALOG, topics: [], failures: { topics: { message: 'Denied.' } } };
  expect(shown({ catalog }).slice(-3)).toEqual(['CTAS_TOTALS_1', 'Topics', 'Denied.']);
});

it('counts as lag only what is retained and unread, at any offset', () => {
  const partitions = [
    { start: '0', end: '9007199254740995', consumed: '9007199254740992' },
    { start: '90', end: '100', consumed: '0' },
    { start: '0', end: '5', consumed: '7' },
  ];
  expect(behind(partitions)).toBe(13);
});
