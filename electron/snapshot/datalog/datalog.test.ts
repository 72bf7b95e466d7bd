import { describe, expect, it } from 'vitest';
import { ask } from './testing/ask.ts';

const TOPICS = {
  people: [
    '{"id":1,"name":"Ada","age":36,"boss":null,"tags":["a","b"],"home":{"city":"Oslo"},"first name":"A"}',
    '{"id":2,"name":"Bo","age":20,"boss":1,"tags":[],"ok":false}',
    '{"id":3,"Name":"Cy","age":20,"boss":2}',
    null,
    '7',
  ],
  orders: [
    '{"by":1,"total":1.10,"ref":9007199254740993,"items":[{"sku":"x","n":2},{"sku":"y","n":2}]}',
    '{"by":1,"total":1.1,"ref":9007199254740992}',
    '{"by":2,"total":0.1000000000000000000001,"ref":"9007199254740993"}',
    '{"by":"2","total":2.00}',
  ],
  links: ['{"from":1,"to":2}', '{"from":2,"to":3}', '{"from":3,"to":1}', '{"from":4,"to":4}'],
};
const LINK = '[(link ?a ?b) [?l :from ?a] [?l :to ?b]]';
const rowsOf = async (text) => (await ask(text, TOPICS)).rows;

describe('Datalog', () => {
  // biome-ignore format: a table
  it.each([
    ['joins topics, and never a number with a text', '?n (count ?o) :where [?p :id ?id] [?p :name ?n] [?o :by ?id]', [['Ada', 2], ['Bo', 1]]],
    ['never takes a number for an entity', '?n :where [_ :by ?id] [?id :name ?n]', []],
    ['finds a long literal', '?t :where [?o :ref 9007199254740993] [?o :total ?t]', [['#1.10']]],
    ['compares long numbers', '?r :where [_ :ref ?r] [(> ?r 9007199254740992N)]', [['#9007199254740993']]],
    ['sorts long numbers', '?r :where [_ :ref ?r]', [['#9007199254740992'], ['#9007199254740993'], ['9007199254740993']]],
    ['sums exactly', '(sum ?t) :with ?o :where [?o :total ?t]', [['#4.3000000000000000000001']]],
    ['keeps each spelling of equal numbers', '?k ?t :where [?o :total 1.100M] [?o :total ?t] [?o :kafka.record/key ?k]', [['k0', '#1.10'], ['k1', 1.1]]],
    ['keeps digits through a rule, an or and a function', '?u :where [?o :by "2"] [_ :id 2] (cost ?o ?t) [(identity ?t) ?u] :rules [(cost ?o ?t) (or [?o :total ?t] [?o :ref ?t])]', [['#2.00']]],
    ['holds equal numbers once', '(count ?t) :where [_ :total ?t]', [[3]]],
    ['gives a computed number its own digits', '?x :where [_ :total 2] [(+ 1 1) ?x]', [[2]]],
    ['aggregates', '(min ?a) (max 2 ?a) (avg ?a) (median ?a) (count-distinct ?a) (distinct ?a) (variance ?a) :with ?p :where [?p :age ?a]', [[20, '#[36,20]', 25.33333333333333, 20, 2, '#[20,36]', 56.88888888888889]]],
    ['nests calls, and waits for their variables', '?s :where [(str (clojure.string/upper-case ?n) (/ ?a 8)) ?s] [?p :name ?n] [?p :age ?a] [(and (> ?a 30) (even? ?a))]', [['ADA4.5']]],
    ['matches patterns in linear time', `?n :where [_ :name ?n] (not [(re-find #"(a+)+$" (str ?n "${'a'.repeat(50)}!"))]) [(re-matches #"A.*" ?n)]`, [['Ada']]],
    ['has not', '?n :where (not [?o :by ?id]) [?p :id ?id] [?p :name ?n]', [['Cy']]],
    ['has not-join', '?id :where [_ :id ?id] (not-join [?id] [?p :boss ?id])', [[3]]],
    ['has or', '?id :where [?p :id ?id] [?p :age ?a] (or [(> ?a 30)] (and [?p :boss 2] [(= ?a 20)]))', [[1], [3]]],
    ['has or-join', '?x :where (or-join [?x] [?p :boss ?x] (and [?q :age 99] [?q :id ?x]) [(ground 9) ?x])', [[1], [2], [9]]],
    ['compares a variable with itself', `?a :where (link ?a ?a) :rules ${LINK}`, [[4]]],
    ['follows a cycle', `?b :where (reach 1 ?b) :rules ${LINK} [(reach ?a ?b) (link ?a ?b)] [(reach ?a ?b) (link ?a ?m) (reach ?m ?b)]`, [[1], [2], [3]]],
    ['follows a rule that calls itself first', `(count ?b) :with ?a :where (reach ?a ?b) :rules ${LINK} [(reach ?a ?b) (link ?a ?b)] [(reach ?a ?b) (reach ?a ?m) (link ?m ?b)]`, [[10]]],
    ['negates a rule that calls itself twice', `?a :where [_ :from ?a] (not (reach 1 ?a)) :rules ${LINK} [(reach ?a ?b) (or (link ?a ?b) (and (far ?a ?b)))] [(far ?a ?b) (reach ?a ?m) (reach ?m ?b)]`, [[4]]],
    ['gives a recursive rule one variable twice', `?b :where (up 4 ?b) :rules ${LINK} [(up ?a ?b) (link ?a ?b)] [(up ?a ?b) (up ?a ?a) (up ?m ?b)]`, [[1], [2], [3], [4]]],
    ['counts in a rule', '(max ?n) :where (upto ?n) :rules [(upto ?n) [(ground 0) ?n]] [(upto ?n) (upto ?m) [(< ?m 9)] [(inc ?m) ?n]]', [[9]]],
    ['calls a rule twice', `?a ?c :where (two ?a ?c) :rules ${LINK} [(two ?a ?c) (link ?a ?b) (link ?b ?c)]`, [[1, 3], [2, 1], [3, 2], [4, 4]]],
    ['has no fact for null', '?id ?b :where [?p :id ?id] [(missing? $ ?p :boss)] [(get-else $ ?p :boss "none") ?b]', [[1, 'none']]],
    ['has a fact for false', '?id ?ok :where [?p :ok false] [?p :id ?id] [(get-else $ ?p :ok true) ?ok]', [[2, false]]],
    ['reaches into objects, and odd names', '?c ?f ?g :where [?p :home.city ?c] [?p "first name" ?f] [?p :home ?h] [(get ?h :city) ?g]', [['Oslo', 'A', 'Oslo']]],
    ['reaches into arrays', '?s ?t :where [_ :items.*.sku ?s] [_ :tags ?all] [(identity ?all) [?t ...]] [(contains? #{"a"} ?t)]', [['x', 'a'], ['y', 'a']]],
    ['has tombstones, and values that are not objects', '?k ?v :where [?t :kafka.record/tombstone true] [?t :kafka.record/key ?k] [_ :kafka.record/value ?v]', [['k3', 7]]],
    ['binds attributes as keywords', '?a ?v :where [?p :id 2] [?p ?a ?v] [(contains? #{:age :ok} ?a)]', [[':age', 20], [':ok', false]]],
    ['reads a time', '?id :where [?p :id ?id] [?p :kafka.record/timestamp ?t] [(> ?t #inst "1970-01-01T00:00:01Z")]', [[3]]],
    ['finds a collection', '[?a ...] :where [_ :age ?a]', [[20], [36]]],
    ['finds a tuple', '[?a ?id] :where [?p :age ?a] [?p :id ?id]', [[20, 2]]],
    ['finds a scalar', '(count ?p) . :where [?p :age] #_[?p :boss] ; all', [[3]]],
    ['pulls beside other columns', '?t (pull ?o [[:by :as "who"] [:zzzz :default 0] {:items [:sku]}]) :where [?o :total ?t] [?o :items]', [['#1.10', '#{"who":1,"zzzz":0,"items":[{"sku":"x"},{"sku":"y"}]}']]],
  ])('%s', async (_, text, rows) => {
    expect(await rowsOf(`[:find ${text}\n]`)).toEqual(rows);
  });

  it('takes a map, and rules and values after the query', async () => {
    const text = `[:find ?x :where [?x]] '{:find [?b] :in [$ % [?a ...]] :where [(link ?a ?b)]} [${LINK}] [1 2]`;
    expect(await rowsOf(text)).toEqual([[2], [3]]);
  });

  it('names and types its columns', async () => {
    const { columns } = await ask('[:find ?t (count-distinct ?o) ?t :where [?o :kafka.record/timestamp ?t]]', TOPICS);
    expect(columns).toMatchObject([
      { name: 't', role: 'time', type: { kind: 'BIGINT' } },
      { name: 'count_distinct_o', role: 'measure' },
      { name: 't_2' },
    ]);
    expect((await ask('[:find ?a :keys years :where [_ :age ?a]]', TOPICS)).names).toEqual(['years']);
  });

  it('spreads a lone pull over columns', async () => {
    const { names, rows } = await ask('[:find [(pull [*] ?e) ...] :where [?e :kafka.record/topic "t"]]', {
      t: ['{"a":0,"a":1.0,"b":null}', '{"__proto__":{"x":1}}'],
    });
    const record = ['topic', 'partition', 'offset', 'timestamp', 'key'].map((part) => `kafka.record/${part}`);
    expect(names).toEqual(['a', 'b', '__proto__', ...record, 'db/id']);
    expect(rows).toEqual([
      ['#1.0', null, undefined, 't', 0, 0, 0, 'k0', 1],
      [undefined, undefined, '#{"x":1}', 't', 0, 1, 1000, 'k1', 2],
    ]);
  });

  const ALL = ['links', 'orders', 'people'];
  it.each([
    ['[?e :id] [?e :kafka.record/topic "people"]', ['people']],
    ['[?e :kafka.record/topic ?t]', ALL],
    ['[?e :kafka.record/topic "people"] [?e :id ?id] (not [_ :by ?id])', ['people', 'links', 'orders']],
    ['(or [?e :kafka.record/topic "people"] [?e :kafka.record/topic "links"]) [?e :id]', ['people', 'links']],
    ['(or [?e :kafka.record/topic "links"] [?e :id])', ALL],
    ['[?e :kafka.record/topic ?t] [(contains? #{"links"} ?t)]', ['links']],
    ['(in ?e "people") (old ?e) :rules [(in ?e ?t) [?e :kafka.record/topic ?t]] [(old ?e) [?e :age 36]]', ['people']],
  ])('loads the topics of %s', async (where, opened) => {
    expect((await ask(`[:find ?e :where ${where}]`, TOPICS)).opened).toEqual(opened);
  });

  it('says that no record has an attribute', async () => {
    expect(await ask('[:find ?e :where [?e :colour]]', TOPICS)).toMatchObject({
      rows: [],
      notices: ['No record has :colour.'],
    });
  });

  it.each([
    ['[:find ?e :where [?e :totl]]', ':totl', 'Did you mean :total?'],
    ['[:find ?e :where [?e :home.cty]]', ':home.cty', 'Did you mean :home.city?'],
    ['[:find ?e :where [?e :items.sku]]', ':items.sku', 'Did you mean :items.*.sku?'],
    ['[:find ?e :where [?e :kafka.record/ofset]]', ':kafka.record/ofset', ':kafka.record/offset?'],
    ['[:find ?e :where [?e :kafka.record/topic "nope"]]', '"nope"', 'no topic'],
    ['[:find ?nme :where [_ :name ?name]]', '?nme', 'Did you mean ?name?'],
    ['[:find ?e :wher [?e :id]]', ':wher', 'Did you mean :where?'],
    ['[:find (cout ?e) :where [?e :id]]', 'cout', 'Did you mean count?'],
    ['[:find ?x :where [(js/eval "1") ?x]]', 'js/eval', 'no function'],
    ['[:find ?x :where [(constructor "1") ?x]]', 'constructor', 'no function'],
    ['[:find ?x :where [(inc 1 2) ?x]]', '(inc 1 2)', 'too many'],
    ['[:find ?x :where [_ :name ?n] [(inc ?n) ?x]]', '(inc ?n)', 'It needs a number, and got "Ada"'],
    ['[:find (sum ?r) :where [_ :ref ?r]]', '(sum ?r)', 'It needs a number'],
    ['[:find ?x :where [(/ 1 0) ?x]]', '(/ 1 0)', 'zero'],
    ['[:find ?e :where [?e :id ?i] (> ?i 1)]', '(> ?i 1)', 'stands in brackets'],
    ['[:find ?e :where (or [?e :id ?i] [?e :by])]', '?i', 'or-join'],
    ['[:find ?e :where [?e :name ?n] [(re-find #"(" ?n)]]', '#"("', 'cannot be used'],
    ['[:find ?e :where (a ?e) :rules [(a ?x) [?x :id] (not (a ?x ))]]', '(a ?x )', 'own negation'],
    ['[:find ?e :in $ ?id :where [?e :id ?id]]', '?id', 'no value'],
    ['[:find ?e :where [?e :id 007]]', '007', 'not a number'],
    ['[:find ?e :where [?e :id)]', ')', 'Expected ]'],
    ['[:find ?e :where [?e :id "a]]', '"a]]', 'never closed'],
    [`[:find ?e :where ${'['.repeat(5000)}`, '[', 'nesting'],
  ])('points at the fault in case %#', async (text, place, words) => {
    const { span, message, hint } = await ask(text, TOPICS).catch((error) => error);
    expect(`${message} ${hint}`).toContain(words);
    expect(text.slice(span.start, span.end)).toBe(place);
  });
});
