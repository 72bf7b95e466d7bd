import { describe, expect, it } from 'vitest';
import { Sample } from '../../engine/sample.ts';
import { outlineOf } from '../outline.ts';
import { translate } from '../service.ts';
import { TopicKnowledge } from '../topic-knowledge.ts';
import { check, complete, explain } from './service.ts';

const RECORDS = {
  orders: '{"id":1,"total":2.5,"payment":{"method":"card"},"items":[{"sku":"a"}],"unit price":3}',
  customers: '{"id":1,"name":"a"}',
};
const USERS = {
  kind: 'TABLE',
  name: 'USERS',
  text: "CREATE TABLE users (id STRING PRIMARY KEY, home STRUCT<city STRING>) WITH (KAFKA_TOPIC='customers');",
};
const TWEET =
  'interface Tweet {\n  id: Key<int>\n  readonly by?: User\n  tags: { text: string }[];\n}\ninterface User { name: string, friend: long }\n';

async function contextWith() {
  const knowledge = new TopicKnowledge({
    list: async () => Object.keys(RECORDS).map((name) => ({ name })),
    holds: async () => false,
    sample: async (topic) => {
      const sample = new Sample();
      sample.addValue(Buffer.from(RECORDS[topic]));
      return outlineOf(sample.shape);
    },
    onLearned: () => {},
  });
  await knowledge.learn(Object.keys(RECORDS));
  return { saved: [USERS], mayConnect: true, knowledge };
}

/** `¦` marks the cursor. */
const place = (marked) => ({ text: marked.replace('¦', ''), position: marked.indexOf('¦') });

async function offered(marked, explicit = false) {
  const suggestions = await complete({ ...place(marked), explicit }, await contextWith());
  return (suggestions?.options ?? [])
    .filter(({ kind }) => kind !== 'pseudocolumn')
    .map((each) => each.insert ?? each.label);
}

describe('completion', () => {
  const ORDER = ['id', 'total', 'payment', 'items', "['unit price']"];
  it.each([
    ["from('¦')", ['USERS', 'orders', 'customers']],
    ["from('orders').leftJoin('cu¦", ['USERS', 'orders', 'customers']],
    ["from('orders').where(o => o.id === '¦')", []],
    ["from('orders').where(o => o.¦", ORDER],
    ["from('orders')\n  .where(o => o.id > 1 && o.¦)\n  .take(", ORDER],
    ["from('orders').where(o => o?.payment.me¦", ['method']],
    ["from('orders').where(o => o.items[0].¦", ['sku']],
    ["from('orders').where(o => o.payment['¦", ['method']],
    ["from('orders').where(o => o.items.some(i => i.¦", ['sku']],
    ["from('orders').select(o => transform(o.items, i => i.¦", ['sku']],
    ["from('orders').select(({ payment }) => payment.¦", ['method']],
    [`from('orders').select(o => ({ a: \`by \${o.payment.¦}\` }))`, ['method']],
    ["from('orders').select(o => ({ p: o.payment, n: 1 })).where(r => r.¦", ['p', 'n']],
    ["from('users').where(u => u.home.¦", ['city']],
    ["from('orders').join('customers', o => o.¦", ORDER],
    ["from('orders').join('customers', o => o.id, c => c.¦", ['id', 'name']],
    ["from('orders').join(from('customers'), (o, c) => o.id === c.¦", ['id', 'name']],
    ["from('orders').join('customers', o => o.id, c => c.id, (o, c) => ({ a: c.¦", ['id', 'name']],
    ["from('orders').join('customers', o => o.id, c => c.id).where((o, c) => c.¦", ['id', 'name']],
    ["from('orders').groupBy(o => ({ a: o.id, b: o.total })).select(g => g.key.¦", ['a', 'b']],
    ["from('orders').groupBy(o => o.id).having(g => g.sum(t => t.¦", ORDER],
    ["const paid = from('orders').where(o => o.id > 1)\npaid.select(p => p.¦", ORDER],
    ["from('x').where(x => (x.\nfrom('orders').where(o => o.¦", ORDER],
    [`${TWEET}from<Tweet>().where(t => t.¦`, ['id', 'by', 'tags']],
    [`${TWEET}from<Tweet>().where(t => t.by.¦`, ['name', 'friend']],
    [`${TWEET}from<Tweet>().where(t => t.tags[0].¦`, ['text']],
    [`${TWEET}from<Tw¦`, ['Tweet', 'User']],
    [`${TWEET}insertInto<User>({ na¦`, ['name', 'friend']],
    ["createStream('dear').as(from('orders').select(o => ({ cost: o.total })))\nfrom('dear').where(d => d.¦", ['cost']],
    ["from('orders').windowedBy(tumbling(seconds(1), { gr¦", ['grace', 'retention']],
    ["from('orders').where(or¦", []],
    ["from('orders').select(o => ({ to¦", []],
    ["// from('orders').¦", []],
  ])('of %s', async (marked, expected) => {
    expect(await offered(marked)).toEqual(expected);
  });

  it.each([
    ['fr¦', ['from', 'createStream', 'interface']],
    ["from('orders')\n  .¦", ['where', 'windowedBy', 'leftJoin']],
    ["from('orders').windowedBy(tu¦", ['tumbling', 'seconds']],
    ["from('orders').groupBy(o => o.id).select(g => g.¦", ['key', 'windowStart', 'count', 'collectList']],
    ["const least = 1\nfrom('orders').where(o => le¦", ['least', 'o', 'arrayLength', 'like']],
    ["from('orders').where(o => o.payment.method.¦", ['toLowerCase', 'length']],
    ['interface A { id: Ke¦', ['Key', 'string']],
  ])('of %s, among others', async (marked, expected) => {
    expect(await offered(marked)).toEqual(expect.arrayContaining(expected));
  });

  it('answers at every place in every beginning of a text', async () => {
    const text = `${TWEET}from<Tweet>().join('orders', (t, o) => /a'/.test(\`\${o['id']}\`)).select(g => ({ ...g }))`;
    const context = await contextWith();
    for (let position = TWEET.length - 20; position <= text.length; position++) {
      const found = await complete({ text: text.slice(0, position), position, explicit: true }, context);
      expect(found?.span.end ?? position).toBe(position);
    }
  });
});

it("knows a server's sources, by their exact names too", async () => {
  const fields = [
    { name: 'ID', type: { kind: 'INT' } },
    { name: 'tags', type: { kind: 'ARRAY', element: { kind: 'STRING' } } },
  ];
  const sources = [{ name: 'myTweets', kind: 'STREAM', topic: 't', fields }];
  const context = { saved: [], mayConnect: false, knowledge: { server: { sources }, outline: () => undefined } };
  const { options } = await complete({ ...place("from('myTweets').where(t => t.¦"), explicit: false }, context);
  expect(options.slice(0, 2).map(({ label }) => label)).toEqual(['id', 'tags']);
  const text = "from('myTweets').where(t => t.tags.length > t.id)";
  expect(await check(text, context)).toEqual([]);
  expect(await translate({ text, language: 'fluent' }, context)).toContain(
    'FROM `myTweets`\nWHERE ARRAY_LENGTH(`tags`) > id',
  );
});

it('explains a function and a field', async () => {
  const context = await contextWith();
  expect((await explain(place("from('orders').select(o => ¦ucase(o.id))"), context)).help.signatures[0]).toMatch(
    /^ucase\(/,
  );
  expect((await explain(place("from('orders').select(o => o.i¦d)"), context)).column).toEqual({
    name: 'id',
    type: 'BIGINT',
  });
});

it('underlines the fault of each statement, once', async () => {
  const text = [
    "const homes = from('users').select(u => u.home.town)",
    'homes.take(1)',
    'homes.take(2)',
    "from('orders').where(o => o.id ==== 1)",
    "from('orders').where(o => o.totl > 1)",
    "from('orders').where(o => o.id++ > 1)",
    "from('orders').select(o => timestampToString(o.rowTime, 'yyyy'))",
  ].join('\n');
  const findings = await check(text, await contextWith());
  expect(findings.map(({ severity, span }) => [severity, text.slice(span.start, span.end)])).toEqual([
    ['error', 'town'],
    ['error', '='],
    ['warning', 'o.totl'],
    ['error', 'o.id++'],
  ]);
});

it('translates by the sample where JavaScript leaves the meaning open', async () => {
  const text = "from('orders').select(o => ({ a: o.items.length, b: o.payment.method.length }))";
  expect(await translate({ text, language: 'fluent' }, await contextWith())).toMatch(
    /ARRAY_LENGTH\(items\).*LEN\(payment->method\)/s,
  );
});

it('shows ksql that refuses an array where no sample gives the type', async () => {
  const text = "from('orders').select(o => o.rare.length)";
  expect(await translate({ text, language: 'fluent' }, await contextWith())).toContain("LEN(rare + '')");
});
