// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are ksql's variables
import { afterEach, describe, expect, it, vi } from 'vitest';
import { Sample } from '../engine/sample.ts';
import { outlineOf } from './outline.ts';
import { check, complete, declaredColumns, explain, withoutDeclaration } from './service.ts';
import { TopicKnowledge } from './topic-knowledge.ts';

const RECORDS = {
  orders: '{"id":1,"total":2.5,"payment":{"method":"card","status":"paid"},"items":[{"sku":"a"}],"unit price":3}',
  'user-profiles': '{"id":1,"name":"a"}',
};

const USERS = {
  kind: 'TABLE',
  name: 'USERS',
  text: "CREATE TABLE users (id STRING PRIMARY KEY, age INT, home STRUCT<city STRING, `zip` INT>) WITH (KAFKA_TOPIC='user-profiles');",
};
const ADULTS = {
  kind: 'TABLE',
  name: 'ADULTS',
  text: 'CREATE TABLE adults AS SELECT id, age * 2 AS twice FROM users WHERE age > 17;',
};

function setUp({ saved = [USERS, ADULTS], mayConnect = true } = {}) {
  const access = {
    list: vi.fn(async () => Object.keys(RECORDS).map((name) => ({ name }))),
    holds: async (name) => name === 'order-1',
    sample: vi.fn(async (topic) => {
      const sample = new Sample();
      sample.addValue(Buffer.from(RECORDS[topic] ?? '{"placed":1}'));
      return structuredClone(outlineOf(sample.shape));
    }),
    onLearned: vi.fn(),
  };
  return { access, context: { saved, mayConnect, knowledge: new TopicKnowledge(access) } };
}

/** `|` marks the cursor. */
const place = (marked) => ({ text: marked.replace('|', ''), position: marked.indexOf('|') });

async function offered(marked, explicit = true) {
  const suggestions = await complete({ ...place(marked), explicit }, setUp().context);
  return suggestions?.options.map(({ label, insert }) => insert ?? label) ?? [];
}

async function findings(text, options) {
  const { context } = setUp(options);
  await context.knowledge.learn([...Object.keys(RECORDS), 'ordres']);
  return (await check(text, context)).map(({ severity, span, hint }) => [
    severity,
    text.slice(span.start, span.end),
    hint,
  ]);
}

afterEach(() => vi.useRealTimers());

it('does not doubt an event stream, which is never listed', async () => {
  const { context } = setUp();
  await context.knowledge.learn(['order-1', 'order-2']);
  const found = await check('SELECT * FROM `order-1`; SELECT * FROM `order-2`;', context);
  expect(found.map(({ message }) => message)).toEqual(['There is no topic named "order-2".']);
});

it('stops doubting a new topic as soon as the sidebar has listed it', async () => {
  const { access, context } = setUp();
  const doubts = async () => (await check('SELECT * FROM refunds;', context)).length;
  await context.knowledge.learn(['refunds']);
  expect(await doubts()).toBe(1);
  access.onLearned.mockClear();
  context.knowledge.keepTopics([{ name: 'refunds' }]);
  context.knowledge.keepTopics([{ name: 'refunds' }]);
  expect(access.onLearned).toHaveBeenCalledOnce();
  expect(await doubts()).toBe(0);
});

describe('completion', () => {
  it.each([
    ['SELECT * FROM |', ['USERS', 'ADULTS', 'orders', '`user-profiles`']],
    [
      'CREATE STREAM s (a INT); SELECT * FROM orders o LEFT JOIN u|',
      ['USERS', 'ADULTS', 'S', 'orders', '`user-profiles`'],
    ],
    ['SELECT payment->| FROM orders', ['method', 'status']],
    ['SELECT UCASE(o.payment->me|, FROM ORDERS AS o WHERE', ['method', 'status']],
    ['SELECT * FROM orders WHERE items[(1)]->|', ['sku']],
    ['SELECT FILTER(items, (i) => LEN(i->| FROM orders', ['sku']],
    ['SELECT REDUCE(items, 0, (sum, i) => payment->| FROM orders', ['method', 'status']],
    ['SELECT home->| FROM users', ['CITY', '`zip`']],
    ['SELECT STRUCT(a := 1)->| FROM users', ['A']],
    ["DEFINE t = 'orders'; SELECT nonsense(; SELECT payment->| FROM ${t}", ['method', 'status']],
    ["CREATE STREAM s WITH (KAFKA_TOPIC='|')", ['orders', 'user-profiles']],
    ['SELECT * FROM orders EMIT |', ['CHANGES', 'FINAL']],
    ['SELECT id AS | FROM orders', []],
    ["SELECT 'pay|' FROM orders", []],
    ['SELECT * FROM orders -- to|', []],
  ])('offers exactly what fits %s', async (marked, expected) => {
    expect(await offered(marked)).toEqual(expected);
  });

  it.each([
    ['SELECT | FROM orders', ['total', '`unit price`', 'ROWTIME', 'UCASE', 'CASE'], ['WINDOWSTART', 'WHERE']],
    ['SELECT | FROM orders WINDOW TUMBLING (SIZE 1 HOUR)', ['WINDOWSTART'], []],
    ['SELECT a.| FROM orders o JOIN adults a ON', ['ID', 'TWICE'], ['total']],
    ['SELECT | FROM orders o JOIN users u ON', ['o.id', 'u.ID', 'total', 'AGE'], ['id']],
    ['SELECT `un|` FROM orders', ['unit price'], ['UCASE']],
    ['SELECT * | FROM orders', ['FROM'], ['total']],
    ['SELECT * FROM orders WHERE id IS DISTINCT FROM |', ['total'], ['orders']],
    ['SELECT * FROM orders |', ['WHERE', 'GROUP BY', 'EMIT CHANGES'], ['ORDER']],
    ['SELECT * FROM orders WINDOW SESSION (5 |', ['MINUTES'], ['WHERE']],
    ['CREATE TYPE point AS STRUCT<x INT>; SELECT CAST(id AS |', ['BIGINT', 'POINT'], ['SELECT']],
    ['CREATE STREAM s (a INT, b |', ['STRING'], ['SELECT']],
    ['CREATE STREAM s (a INT) WITH (|', ['KAFKA_TOPIC'], []],
    ['INSERT INTO users (|', ['AGE'], []],
    ['SELECT * FROM orders; |', ['SELECT', 'CREATE'], ['total']],
  ])('offers the right kinds of name in %s', async (marked, present, absent) => {
    const labels = await offered(marked);
    expect(labels).toEqual(expect.arrayContaining(present));
    expect(labels.filter((label) => absent.includes(label))).toEqual([]);
  });

  it('does not interrupt an alias, a space or a finished statement', async () => {
    for (const marked of ['SELECT * FROM orders o|', 'SELECT |', 'SELECT * FROM orders;|']) {
      expect(await offered(marked, false)).toEqual([]);
    }
  });

  it('answers at every place of every beginning of a script', async () => {
    const script = "DEFINE v='a'; SELECT o.items[1]->sku, (x)]->y, `a FROM ${v} o JOIN users ON CAST(1 AS INT)) /* c";
    const { context } = setUp();
    for (let position = 0; position <= script.length; position++) {
      for (const text of [script, script.slice(0, position)]) {
        const suggestions = await complete({ text, position, explicit: true }, context);
        expect(suggestions?.span.start ?? 0).toBeLessThanOrEqual(position);
        await explain({ text, position }, context);
        for (const { span } of await check(text, context)) expect(span.end).toBeLessThanOrEqual(text.length);
      }
    }
  });
});

describe('hover', () => {
  const explained = (marked) => explain(place(marked), setUp().context);

  it('does not describe a source that is not there', async () => {
    expect((await explained('SELECT * FROM ord|ers')).title).toMatch(/^Stream on the topic orders$/i);
    expect(await explained('SELECT * FROM ord|rs')).toBeUndefined();
  });

  it("gives a function's signatures, description and example", async () => {
    const { span, help } = await explained('SELECT |ucase(');
    expect(span).toEqual({ start: 7, end: 12 });
    expect(help.signatures).toEqual(['UCASE(text STRING) → STRING']);
    expect(help.example[0]).toMatch(/^UCASE\(/);
  });

  it.each([
    ['SELECT tot|al FROM orders', 'DECIMAL'],
    ['SELECT o.payment->|method FROM orders o', 'STRING'],
    ['SELECT it|ems FROM orders', 'ARRAY<STRUCT>'],
    ['SELECT `unit price|` FROM orders', 'BIGINT'],
    ['SELECT twic|e FROM adults', 'INT'],
    ['CREATE TABLE t AS SELECT id, COUNT(*) AS n FROM orders GROUP BY id; SELECT |n FROM t', 'BIGINT'],
    ['CREATE STREAM s AS SELECT * FROM orders; SELECT |total FROM s', 'DECIMAL'],
    ['SELECT ra|re FROM orders', undefined],
    ['SELECT * FROM orders WH|ERE', undefined],
  ])('gives the type in %s', async (marked, type) => {
    expect((await explained(marked))?.column.type).toBe(type);
  });

  it("lists a source's columns", async () => {
    expect((await explained('SELECT * FROM adu|lts')).columns).toMatchObject([
      { name: 'ID', key: true },
      { name: 'TWICE' },
    ]);
  });
});

describe('findings', () => {
  it.each([
    ['SELECT agee FROM users;', [['error', 'agee', 'Did you mean "AGE"?']]],
    ['SELECT UCAS(id) FROM users;', [['error', 'UCAS', 'Did you mean "UCASE"?']]],
    [
      'SELECT totl, payment->metod, rare FROM orders;',
      [
        ['warning', 'totl', 'Did you mean "total"?'],
        ['warning', 'payment->metod', 'Did you mean "method"?'],
      ],
    ],
    ['SELECT * FROM ordres;', [['warning', 'ordres', 'Did you mean "orders"?']]],
    ["DEFINE least = '18'; SELECT * FROM adults WHERE twice > ${least};", []],
    ["CREATE STREAM s (a INT) WITH (KAFKA_TOPIC='orders'); SELECT a FROM s;", []],
    [ADULTS.text, []],
  ])('in %s', async (text, expected) => {
    expect(await findings(text)).toEqual(expected);
  });

  it('goes on after a statement that is wrong', async () => {
    expect(await findings('SELECT FROM; SELECT age + TRUE FROM users; SELECT age FROM users;')).toHaveLength(2);
  });

  it('shows a fault of a saved declaration where the query names it', async () => {
    const saved = [{ ...USERS, text: USERS.text.replace('age', 'years') }, ADULTS];
    const [[severity, marked]] = await findings(`SELECT ${'id, '.repeat(20)} twice FROM adults;`, { saved });
    expect([severity, marked]).toEqual(['error', 'adults']);
  });
});

describe('the cluster', () => {
  it('is left alone until the user has edited or asked', async () => {
    const { access, context } = setUp({ mayConnect: false });
    expect(await check('SELECT totl FROM orders;', context)).toEqual([]);
    await explain(place('SELECT tot|al FROM orders'), context);
    await declaredColumns('ADULTS', context);
    expect(access.list).not.toHaveBeenCalled();
  });

  it('is sampled once for each topic that exists, and again when that is old', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const { access, context } = setUp();
    const type = (name) => complete({ ...place(`SELECT | FROM ${name}`), explicit: true }, context);
    await Promise.all(['ord', 'orders', 'ORDERS'].map(type));
    expect(access.sample.mock.calls).toEqual([['orders']]);
    vi.advanceTimersByTime(3_600_000);
    await type('orders');
    await vi.waitFor(() => expect(access.sample).toHaveBeenCalledTimes(2));
  });

  it('is not asked again at once when it cannot be reached, and declarations still help', async () => {
    const { access, context } = setUp();
    access.list.mockRejectedValue(new Error('unreachable'));
    const ask = () => complete({ ...place('SELECT * FROM |'), explicit: true }, context);
    await ask();
    expect((await ask()).options.map(({ label }) => label)).toEqual(['USERS', 'ADULTS']);
    expect(access.list).toHaveBeenCalledTimes(1);
  });
});

it('drops a declaration only when no other reads it', async () => {
  const { context } = setUp();
  await expect(withoutDeclaration(USERS, context)).rejects.toThrow('ADULTS reads from USERS.');
  expect(await withoutDeclaration(ADULTS, context)).toMatchObject([{ name: 'USERS' }]);
});
