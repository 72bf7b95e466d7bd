import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { memorySource } from '../../engine/testing/memory-source.ts';
import { AUTO, browseAll, searchFor } from '../testing/browsing.ts';
import { requiredTexts } from './required-texts.ts';

/** As Kafka's batches do, these say that each record lies in one piece, which allows a quicker way. */
function inOnePiece(source) {
  async function read(...args) {
    const opened = await source.read(...args);
    const poll = async () => (await opened.poll())?.map((batch) => Object.assign(batch, { holdsHeaders: true }));
    return { ...opened, poll };
  }
  return { ...source, read };
}

async function find(values, text, options = {}, decoders = AUTO) {
  const { source } = memorySource(values.map((value) => (value?.value === undefined ? { value } : value)));
  const request = { search: searchFor(text, options), decoders };
  const [browse, quicker] = await Promise.all([source, inOnePiece(source)].map((each) => browseAll(each, request)));
  expect(browse.status().phase).toEqual({ kind: 'done' });
  expect(await quicker.offsets()).toEqual(await browse.offsets());
  return browse.offsets();
}

const caseless = { matchCase: false };
const regex = { regex: true };

it.each([
  ['\\u escapes', ['{"a":"caf\\u00e9"}', '{"a":"café"}', '{"a":"cafe"}'], 'café', {}, [0, 1]],
  ['an escaped ASCII letter', ['{"a":"\\u0041CME"}', '{"a":"\\u0042CME"}'], 'ACME', {}, [0]],
  ['a surrogate pair', ['["\\ud83c\\udf81"]', '["\\ud83c\\udf82"]'], '🎁', {}, [0]],
  ['\\/', ['{"u":"a\\/b"}', '{"u":"a/b"}', '{"u":"ab"}'], 'a/b', {}, [0, 1]],
  ['\\"', ['{"n":"the 27\\" one"}', '{"n":"the 27 one"}'], '27" one', {}, [0]],
  ['an escape as it is written', ['{"n":"a\\nb"}'], 'a\\nb', {}, [0]],
  ['no escape behind an escaped backslash', ['{"n":"\\\\u0041"}'], 'A', {}, []],
  ['no escape in what is not JSON', ['say \\u0041'], 'A', {}, []],
  ['JSON as the grid shows it', ['{\n  "a": 1\n}', '{"a":1}', '{"a":2}'], '"a":1', {}, [0, 1]],
  ['only punctuation', ['{"a":[]}', '{"a":[ ]}', '{"a":[1]}'], '[]', {}, [0, 1]],
  ['nothing across records', [{ key: 'ab', value: 'cd' }, 'ef'], 'bc', {}, []],
  ['nothing across values', ['abcd', 'efgh'], 'cdef', {}, []],
  ['null as no text', [null, '', 'null'], 'null', {}, [2]],
  ['text among stray bytes', [Buffer.from('ff00616263fe', 'hex'), 'abd'], 'abc', {}, [0]],
  ['bytes as they are shown', ['a', Buffer.from('ffab12', 'hex'), 'b'], '0xffab', {}, [1]],
  ['either case', ['ÉCOLE', 'école', '{"a":"\\u00c9cole"}', 'ecole'], 'École', caseless, [0, 1, 2]],
  ['the Kelvin sign', ['5 \u212a', '["5 \\u212a"]', '5 C'], '5 k', caseless, [0, 1]],
  [
    'only in keys',
    [
      { key: 'a', value: 'b' },
      { key: 'b', value: 'a' },
    ],
    'a',
    { within: ['key'] },
    [0],
  ],
  ['alternatives', ['id=17', 'id=x', 'no. 4', '{"a":"\\u0069d=1"}'], 'id=\\d+|no\\.', regex, [0, 2, 3]],
  ['the ends of a payload', [{ key: 'k', value: 'ab' }, 'cab'], '^ab$', regex, [0]],
  ['an empty payload', [null, '', 'a'], '^$', regex, [1]],
  ['a flag in the pattern', ['ERROR', 'fine'], '(?i)error', regex, [0]],
  ['a pattern that would hang', [`${'a'.repeat(5000)}!`], '(a+)+$', regex, []],
])('finds %s', async (_, values, text, options, expected) => {
  expect(await find(values, text, options)).toEqual(expected);
});

describe('decoded payloads', () => {
  const int64 = (number) => Buffer.from(BigInt.asUintN(64, number).toString(16).padStart(16, '0'), 'hex');

  it('are searched as their digits, and not as their bytes', async () => {
    const records = [9007199254740993n, 0x3939n].map((number) => ({ key: int64(number), value: '' }));
    const decoders = { ...AUTO, key: { kind: 'int64' } };
    expect(await find(records, '740993', {}, decoders)).toEqual([0]);
    expect(await find(records, '99', {}, decoders)).toEqual([0]);
  });

  it('are searched as hex where that is chosen', async () => {
    expect(await find(['ab', 'cd'], '6364', {}, { ...AUTO, value: { kind: 'hex' } })).toEqual([1]);
  });

  it('count as undecodable once, with position and cause, if they cannot be read', async () => {
    const { source } = memorySource([{ value: int64(1n) }, { key: 'k', value: 'abc' }]);
    const decoders = { key: { kind: 'int64' }, value: { kind: 'int64' } };
    const { status, host } = await browseAll(source, { search: searchFor('zzz'), decoders });
    expect(status().counts).toMatchObject({ read: 2, matched: 0, undecodable: 1 });
    expect(host.problems()).toMatchObject([{ position: 't, partition 0, offset 1', cause: /^Key: /, value: 'abc' }]);
  });
});

it('misses no string, however its JSON is spelt', async () => {
  const text = (maxLength) => fc.string({ unit: fc.constantFrom(...'aksSé"/\\ :,\n🎁'), minLength: 1, maxLength });
  const escaped = (character) =>
    character.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const spelt = fc.tuple(text(8), fc.nat()).map(([content, choices]) => {
    const characters = [...content].map((character, at) =>
      (choices >> at) & 1 ? escaped(character) : JSON.stringify(character).slice(1, -1).replace('/', '\\/'),
    );
    return { content, json: `{ "v" : "${characters.join('')}" }` };
  });
  const property = fc.asyncProperty(
    fc.array(spelt, { minLength: 20, maxLength: 40 }),
    text(3),
    fc.boolean(),
    async (records, needle, matchCase) => {
      const fold = (each) => (matchCase ? each : each.toLowerCase());
      const holds = ({ content, json }) =>
        [
          json,
          json.replace('{ "v" : ', '{"v":').replace(/ }$/, '}'),
          `{ "v" : "${content}" }`,
          `{"v":"${content}"}`,
        ].some((spelling) => fold(spelling).includes(fold(needle)));
      const found = await find(
        records.map(({ json }) => json),
        needle,
        { matchCase },
      );
      expect(found).toEqual(records.flatMap((record, offset) => (holds(record) ? offset : [])));
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 100 });
});

it.each([
  ['order-\\d+ failed', [['order-', ' failed']]],
  ['colou?r', [['colo', 'r']]],
  ['ab{0,2}c+d*', [['a', 'c']]],
  ['a(b|c)d|e\\.f', [['abd'], ['acd'], ['e.f']]],
  ['a(?:b|c)?d(e|f.)g', [['a', 'd', 'g']]],
  [
    'a[1-2]+b[a-z]c[^1]',
    [
      ['a1', 'b', 'c'],
      ['a2', 'b', 'c'],
    ],
  ],
  ['x[]|(]y\\x41\\p{L}z|', [['x', 'y', 'z'], []]],
  ['\\Qa|b\\E', [[]]],
])('knows what every match of %s holds', (pattern, texts) => {
  expect(requiredTexts(pattern)).toEqual(texts);
});

it('requires no text that a match lacks', () => {
  const atoms = fc.constantFrom('a', 'b', 'ab', '[ab]', '[a-c]', '[^a]', '(a|bc)', '(?:b)', '((a|b)c)', '(a|)', '.');
  const parts = fc.tuple(atoms, fc.constantFrom('', '', '', '?', '+', '*', '{2}', '+?', '|'));
  const patterns = fc.array(parts, { minLength: 1, maxLength: 5 }).map((each) => each.flat().join(''));
  const texts = fc.array(fc.string({ unit: fc.constantFrom(...'abc') }), { minLength: 30 });
  const property = fc.property(patterns, texts, (pattern, all) => {
    const lacks = (text) => !requiredTexts(pattern).some((list) => list.every((each) => text.includes(each)));
    expect(all.filter((text) => new RegExp(pattern).test(text)).filter(lacks)).toEqual([]);
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});

it('starts at once on a long list of ids in any case', async () => {
  const ids = Array.from({ length: 250 }, (_, n) => `order-${n}-of-the-day-before-`);
  const pattern = ids.map((id) => `${id}[0-9a-f]`).join('|');
  const values = [`${ids[7]}x`, `${ids[249]}f`.toUpperCase()];
  expect(await find(values, pattern, { regex: true, matchCase: false })).toEqual([1]);
});

it('refuses a pattern that is wrong, and says why', async () => {
  const { status } = await browseAll(memorySource([]).source, { search: searchFor('a(', { ...regex, ...caseless }) });
  expect(status().phase.error).toMatchObject({ code: 'SYNTAX', message: expect.stringContaining('"a("') });
});
