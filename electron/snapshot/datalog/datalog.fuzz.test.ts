// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is a query's variable
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readEdn } from '../../../shared/edn/reader.ts';
import { fuzzing } from '../../../shared/testing/fuzz.ts';
import { mutationsOf, unlessClearlyRefused } from '../../../shared/testing/mutations.ts';
import { expectEditorToAnswer } from '../../engine/testing/fuzzing.ts';
import * as editor from '../../language/datalog/service.ts';
import { ask } from './testing/ask.ts';

const TOPICS = {
  t: [
    '{"id":1,"name":"Ada","boss":2,"tags":["a"],"o":{"w":1.10}}',
    '{"id":2,"name":"","boss":1,"items":[{"n":1e400}]}',
    null,
    '7',
  ],
};
const SAMPLES = [
  '[:find ?n (count ?e) (max 2 ?i) :with ?b :where [?e :id ?i] [?e :name ?n] [?e :boss ?b] [(> ?i 0)]]',
  '[:find ?s . :where [_ :name ?n] [_ :o.w ?w] [(str (subs ?n 0 0) (/ ?w 8) (mod 7 2)) ?s] (not [(re-find #"b+$" ?n)])]',
  '[:find [?i ...] :where [?e :id ?i] (or [?e :boss 1] (and [?e :tags] [(= ?i 1)])) (not-join [?i] [_ :items.*.n ?i])]',
  '[:find ?x ?d :keys x d :where (or-join [?x] [_ :boss ?x] [(ground 9) ?x]) [?e :id] [(get-else $ ?e :o "none") ?d] [(missing? $ ?e :zzzz)]]',
  '[:find ?b :where (up 1 ?b) :rules [(up ?a ?b) [?e :id ?a] [?e :boss ?b]] [(up ?a ?b) (up ?a ?m) (up ?m ?b)]]',
  '[:find (pull ?e [* [:id :as "who"] [:zzzz :default 0] {:items [:n]}]) :where [?e :kafka.record/topic "t"]]',
  "'{:find [?a ?t (avg ?y)] :in [$ % [?a ...] [[?x ?y]]] :where [(has ?a ?all) [(identity ?all) [?t ...]]]} [[(has ?a ?t) [?e :id ?a] [?e :tags ?t]]] [1 2] [[1 2]]",
  '[:find [?a ?v] :where [?e ?a ?v] [(contains? #{:id :name} ?a)] [?e :kafka.record/timestamp ?t] [(< ?t #inst "2026-01-01T00:00:00Z")]]',
];
const ODDITIES = [
  ...[
    'nil',
    'true',
    '-1',
    '0.5',
    '1e999999999',
    '99999999999999999999N',
    '""',
    '"\\u"',
    '"__proto__"',
    ':__proto__',
    ':',
    ':db/id',
    '?',
    '_',
  ],
  ...[
    '[]',
    '()',
    '{}',
    '#{}',
    '[[]]',
    '(not)',
    '(or)',
    '#_',
    '#',
    "'",
    '"',
    ';',
    '$',
    '%',
    '...',
    '.',
    '${v}',
    '\0',
    'constructor',
  ],
  ...[
    'sum',
    'median',
    'sample',
    'distinct',
    'range',
    'tuple',
    'untuple',
    'get',
    'count',
    'quot',
    'keyword',
    'vector',
    'compare',
  ],
];

it('answers or clearly refuses a damaged query', async () => {
  const property = fc.asyncProperty(mutationsOf(SAMPLES, ODDITIES), fc.nat(), async (text, place) => {
    await unlessClearlyRefused(text, () => ask(text, TOPICS));
    await expectEditorToAnswer(editor, text, place);
  });
  await fc.assert(property, fuzzing(300));
});

it.each(SAMPLES)('starts from a query that runs: %#', async (text) => {
  expect((await ask(text, TOPICS)).rows).not.toEqual([]);
});

it('reads back any form, however it is spaced', () => {
  const gap = fc.constantFrom(' ', ',', '\n', ' ; ]"\r', ' #_[1 "]"] ');
  const atom = (kind, texts, write = (text) => text) => texts.map((text) => [write(text), { kind, text }]);
  const { form } = fc.letrec((tie) => ({
    form: fc.oneof(
      atom(
        'string',
        fc.string({ unit: 'binary' }).filter((text) => !text.includes('${')),
        JSON.stringify,
      ),
      atom('number', fc.stringMatching(/^-?(0|[1-9]\d{0,30})(\.\d{1,30})?(e-?\d)?$/)),
      atom('keyword', fc.stringMatching(/^[\w./*é-]+$/), (text) => `:${text}`),
      atom('symbol', fc.stringMatching(/^[a-z?_<][\w'#-]*$/)),
      fc
        .tuple(
          fc.constantFrom(['list', '(', ')'], ['vector', '[', ']'], ['set', '#{', '}']),
          fc.array(tie('form'), { maxLength: 4 }),
          gap,
        )
        .map(([[kind, open, close], items, gap]) => [
          open + items.map(([text]) => text + gap).join('') + close,
          { kind, items: items.map(([, read]) => read) },
        ]),
    ),
  }));
  const property = fc.property(form, ([text, read]) => void expect(readEdn(text)).toMatchObject([read]));
  fc.assert(property, fuzzing(200));
});
