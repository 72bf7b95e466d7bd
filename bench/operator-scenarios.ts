import { type Contender, kcatDuckDb, riffle } from './contenders.ts';
import { type Shop, type ShopTopic, shopTopic } from './dataset.ts';

/** A query that keeps state. It runs at several sizes, to show how it grows. */
export interface OperatorScenario {
  readonly name: string;
  readonly sources: Partial<Record<ShopTopic, 'STREAM' | 'TABLE'>>;
  readonly ksql: string;
  /** The same question as a batch, for DuckDB. */
  readonly sql: string;
}

const CENTS = "(p.value->>'cents')::INT";

function latest(topic: ShopTopic): string {
  return `(FROM (FROM ${topic} QUALIFY ts = MAX(ts) OVER (PARTITION BY id)) WHERE value IS NOT NULL)`;
}

export const OPERATOR_SCENARIOS: readonly OperatorScenario[] = [
  {
    name: 'session',
    sources: { purchases: 'STREAM' },
    ksql:
      'SELECT visitor AS who, WINDOWSTART AS since, WINDOWEND AS till, COUNT(*) AS sales, SUM(cents) AS paid ' +
      'FROM purchases WINDOW SESSION (1 SECOND, GRACE PERIOD 1 SECOND) GROUP BY visitor',
    sql: `SELECT WHO, MIN(ts) AS SINCE, MAX(ts) AS TILL, COUNT(*) AS SALES, SUM(cents)::BIGINT AS PAID FROM (
            SELECT *, COUNT(*) FILTER (pause > 1000) OVER (PARTITION BY WHO ORDER BY ts) AS session FROM (
              SELECT value->>'visitor' AS WHO, ts, ${CENTS} AS cents,
                ts - LAG(ts) OVER (PARTITION BY value->>'visitor' ORDER BY ts) AS pause FROM purchases p))
          GROUP BY WHO, session`,
  },
  {
    name: 'stream-stream',
    sources: { purchases: 'STREAM', payments: 'STREAM' },
    ksql:
      'SELECT p.id AS purchase, p.cents AS paid, y.channel AS via ' +
      'FROM purchases p LEFT JOIN payments y WITHIN 1 SECOND GRACE PERIOD 1 SECOND ON p.id = y.id',
    sql: `SELECT p.id AS PURCHASE, ${CENTS} AS PAID, y.value->>'channel' AS VIA
          FROM purchases p LEFT JOIN payments y ON p.id = y.id AND ABS(p.ts - y.ts) <= 1000 AND y.value IS NOT NULL`,
  },
  {
    name: 'stream-table',
    sources: { purchases: 'STREAM', customers: 'TABLE' },
    ksql: 'SELECT p.id AS purchase, p.cents AS paid, c.region AS area FROM purchases p JOIN customers c ON p.customer = c.id',
    sql: `SELECT p.id AS PURCHASE, ${CENTS} AS PAID, c.value->>'region' AS AREA
          FROM (SELECT *, value->>'customer' AS customer FROM purchases) p
          ASOF JOIN customers c ON p.customer = c.id AND p.ts >= c.ts WHERE c.value IS NOT NULL`,
  },
  {
    name: 'table-table',
    sources: { purchases: 'TABLE', payments: 'TABLE' },
    ksql: 'SELECT p.id AS purchase, p.cents AS paid, y.channel AS via FROM purchases p JOIN payments y ON p.id = y.id',
    sql: `SELECT p.id AS PURCHASE, ${CENTS} AS PAID, y.value->>'channel' AS VIA
          FROM ${latest('purchases')} p JOIN ${latest('payments')} y ON p.id = y.id`,
  },
  {
    name: 'foreign-key',
    sources: { purchases: 'TABLE', customers: 'TABLE' },
    ksql: 'SELECT p.id AS purchase, p.cents AS paid, c.region AS area FROM purchases p JOIN customers c ON p.customer = c.id',
    sql: `SELECT p.id AS PURCHASE, ${CENTS} AS PAID, c.value->>'region' AS AREA
          FROM ${latest('purchases')} p JOIN ${latest('customers')} c ON (p.value->>'customer') = c.id`,
  },
  {
    name: 'many-keys',
    sources: { items: 'STREAM' },
    ksql: 'SELECT id AS purchase, COUNT(*) AS kinds, SUM(quantity) AS units FROM items GROUP BY id',
    sql: "SELECT id AS PURCHASE, COUNT(*) AS KINDS, SUM((value->>'quantity')::INT)::BIGINT AS UNITS FROM items GROUP BY id",
  },
];

function kindsOf({ sources }: OperatorScenario): ShopTopic[] {
  return Object.keys(sources) as ShopTopic[];
}

export function shopRecords(scenario: OperatorScenario, shop: Shop): number {
  return kindsOf(scenario).reduce((total, kind) => total + shopTopic(shop, kind).records, 0);
}

export function shopContenders(scenario: OperatorScenario, shop: Shop): Contender[] {
  const { sources, ksql, sql } = scenario;
  const topics = Object.fromEntries(kindsOf(scenario).map((kind) => [kind, shopTopic(shop, kind).name]));
  const declarations = Object.entries(sources).map(
    ([name, kind]) =>
      `CREATE ${kind} ${name} (id STRING ${kind === 'TABLE' ? 'PRIMARY KEY' : 'KEY'}) WITH (KAFKA_TOPIC='${topics[name]}');`,
  );
  return [riffle(shop, `${declarations.join(' ')} ${ksql} EMIT CHANGES;`), kcatDuckDb(shop.broker, { topics, sql })];
}
