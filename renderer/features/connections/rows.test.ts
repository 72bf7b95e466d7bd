import { expect, it } from 'vitest';
import { connectionRows, topicContents } from './rows.ts';

const CONNECTION = { kind: 'kafka', id: 'k', name: 'Prod', bootstrap: 'a:1', registry: { url: 'http://r' } };
const topics = [
  { name: '__consumer_offsets', internal: true },
  { name: 'eu.Orders' },
  { name: 'us.orders', problem: 'Denied.' },
];

function shown(sources) {
  const rows = connectionRows(CONNECTION, {
    list: { kind: 'loaded', contents: topicContents(topics) },
    declarations: [],
    toggled: {},
    filter: '',
    ...sources,
  });
  return rows.map((row) => row.topic?.name ?? row.text ?? row.kind);
}

it('lists every topic, with the internal ones folded away', () => {
  expect(shown({})).toEqual(['connection', 'groups', 'schemas', 'eu.Orders', 'us.orders', 'folder']);
  expect(shown({ toggled: { 'k folder ': true } }).at(-1)).toBe('__consumer_offsets');
});

it('filters by each word, in any order and case, as plain text', () => {
  expect(shown({ filter: ' orders EU' })).toEqual(['connection', 'eu.Orders']);
  expect(shown({ filter: '.*' })).toEqual(['connection', 'No topic matches']);
  expect(shown({ filter: 'eu', list: undefined })).toEqual(['connection', 'Expand to search it']);
});

it('still offers the registry when the brokers fail', () => {
  expect(shown({ list: { kind: 'failed', error: {} } })).toEqual(['connection', 'schemas', 'error']);
});
