import { expect, it } from 'vitest';
import { browseRequest, changeBetween, NEWEST_THEN_LIVE } from './request.ts';

const field = { in: 'value', path: ['a'] };
const search = { text: 'x', regex: false, matchCase: false, within: ['value'] };
const filters = [{ field, test: 'isNull' }];
const decoders = { key: { kind: 'hex' }, value: { kind: 'auto' } };
const request = (tab, view) =>
  browseRequest({ topic: 't', range: NEWEST_THEN_LIVE, ...tab }, { filters: [], columns: [], decoders: {}, ...view });

it.each([
  ['nothing', {}, {}, 'newest'],
  ['an empty search', { search: { ...search, text: '' } }, {}, 'newest'],
  ['a search', { search }, {}, 'start'],
  ['a filter', {}, { filters }, 'start'],
  ['a search in a chosen range', { search, rangeChosen: true }, {}, 'newest'],
])('starts a read with %s where it should', (_, tab, view, kind) => {
  expect(request(tab, view).range).toMatchObject({ from: { kind }, to: { kind: 'live' } });
});

it('reads again only when other records might be found', () => {
  expect(changeBetween(request(), request({ title: 'renamed' }))).toBe('none');
  expect(changeBetween(request({ search }), request({ search }, { columns: [field] }))).toBe('show');
  expect(changeBetween(request(), request({}, { decoders }))).toBe('show');
  expect(changeBetween(request({ search }), request({ search }, { decoders }))).toBe('read');
  expect(changeBetween(request(), request({ uncommitted: true }))).toBe('read');
});
