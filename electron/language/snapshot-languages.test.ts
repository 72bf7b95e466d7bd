import { describe, expect, it } from 'vitest';
import { splitQueries } from '../../shared/edn/script.ts';
import { splitSql } from '../../shared/sql/script.ts';
import { Sample } from '../engine/sample.ts';
import * as datalog from './datalog/service.ts';
import { outlineOf } from './outline.ts';
import * as sql from './sql/service.ts';
import { TopicKnowledge } from './topic-knowledge.ts';

const RECORDS = { orders: '{"pay":{"by":"card"},"items":[{"sku":"a"}],"unit price":3}', 'user-list': '{"name":"a"}' };

/** `|` marks the cursor. */
async function offered(service, marked) {
  const knowledge = new TopicKnowledge({
    list: async () => Object.keys(RECORDS).map((name) => ({ name })),
    holds: async () => false,
    async sample(topic) {
      const sample = new Sample();
      sample.addValue(Buffer.from(RECORDS[topic]));
      return outlineOf(sample.shape);
    },
    onLearned() {},
  });
  const place = { text: marked.replace('|', ''), position: marked.indexOf('|'), explicit: false };
  const suggestions = await service.complete(place, { saved: [], mayConnect: true, knowledge });
  return suggestions?.options.filter(({ kind }) => kind !== 'pseudocolumn').map(({ label, insert }) => insert ?? label);
}

describe('completion', () => {
  it.each([
    [sql, 'FROM orders, u|', ['orders', '"user-list"']],
    [sql, 'FROM "u|"', ['orders', 'user-list']],
    [sql, 'SELECT o.| FROM orders o JOIN "user-list" u', ['pay', 'items', '"unit price"']],
    [sql, 'SELECT pay.| FROM orders', ['"by"']],
    [sql, "SELECT 'o|' FROM orders", undefined],
    [sql, 'SELECT 1 -- o|', undefined],
    [datalog, '[:find ?e :where [?e :kafka.record/topic "|"]]', ['orders', 'user-list']],
    [
      datalog,
      '[:find ?e :where [?e :kafka.record/topic "user-list"] [?o :kafka.record/topic "orders"] [?e :|',
      [':name'],
    ],
    [
      datalog,
      '[:find ?e :where [?e :|]]',
      [':pay', ':pay.by', ':items', ':items.*', ':items.*.sku', '"unit price"', ':name'],
    ],
    [datalog, '[:find ?| :where [?e :a ?b]]', ['?e', '?b']],
    [datalog, '[:find ?e ; :|', undefined],
  ])('offers what fits in case %#', async (service, marked, expected) => {
    expect(await offered(service, marked)).toEqual(expected);
  });

  it('offers keywords and functions', async () => {
    expect(await offered(sql, 'SELECT r|')).toEqual(expect.arrayContaining(['row_number', 'QUALIFY']));
    expect(await offered(datalog, '[:find ?e :w|]')).toContain(':where');
    expect(await offered(datalog, '[:find (c|)]')).toContain('count-distinct');
    expect(await offered(datalog, '[:find ?e :where [(s|)]]')).toContain('starts-with?');
  });
});

describe('statements', () => {
  const parts = (split, text) => split(text).map(({ start, end }) => text.slice(start, end));

  it("follows DuckDB's quotes and comments", () => {
    expect(parts(splitSql, 'SELECT $$;$$; /* /* ; */ ; */ FROM t')).toEqual(['SELECT $$;$$;', 'FROM t']);
  });

  it('keeps inputs with their query, and finds a fault in each', async () => {
    const queries = ['[:find ?a :in ?a] [1]', '[:find ?b :where [?b', "'[:find ?c :where [?d]]"];
    const text = queries.join('\n; ]\n');
    expect(parts(splitQueries, text)).toEqual(queries);
    expect((await datalog.check(text, {})).map(({ span }) => text.slice(span.start, span.end))).toEqual(['[', '?c']);
  });
});
