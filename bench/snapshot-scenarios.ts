import { kcatThenDuckDb, riffle, riffleKept } from './contenders.ts';
import type { Topic } from './dataset.ts';
import type { FileJob } from './programs/duckdb-file.ts';
import type { Scenario } from './scenarios.ts';

export type Question = Omit<FileJob, 'path'>;

/** The column that holds a field, with its type. */
function column([name = '', inner]: readonly string[], type: string): Question['columns'] {
  return { [name]: inner ? `STRUCT(${inner} ${type})` : type };
}

export function sales({ name, shape: { region, amount } }: Topic): Question {
  return {
    table: name,
    columns: { ...column(region, 'VARCHAR'), ...column(amount, 'DECIMAL(18, 2)') },
    sql: `SELECT ${region.join('.')} AS area, count(*) AS sales, sum(${amount.join('.')}) AS revenue FROM ${name} GROUP BY area`,
  };
}

function statuses({ name }: Topic): Question {
  return {
    table: name,
    columns: { status: 'VARCHAR', orderId: 'BIGINT' },
    sql: `SELECT status, count(*) AS orders, max(orderId) AS newest FROM ${name} GROUP BY status`,
  };
}

/** Of 900,000 groups. */
function bestCustomers({ name, shape: { customer, amount } }: Topic): Question {
  return {
    table: name,
    columns: { ...column(customer, 'VARCHAR'), ...column(amount, 'DECIMAL(18, 2)') },
    sql: `SELECT ${customer.join('.')} AS buyer, sum(${amount.join('.')}) AS spent FROM ${name} GROUP BY buyer ORDER BY spent DESC, buyer LIMIT 100`,
  };
}

function firstQuery(question: (topic: Topic) => Question): Scenario['contenders'] {
  return (topic) => [riffleKept(topic, question(topic).sql), kcatThenDuckDb(topic, question(topic))];
}

function secondQuery(question: (topic: Topic) => Question): Scenario['contenders'] {
  return (topic) => [
    riffleKept(topic, question(topic).sql, sales(topic).sql),
    kcatThenDuckDb(topic, question(topic), true),
  ];
}

function refunds(pattern: string): Scenario['contenders'] {
  return (topic) => {
    const { name } = topic;
    const query = `[:find (count ?e) :keys refunds :where [?e :kafka.record/topic "${name}"] ${pattern}]`;
    const sql = `SELECT count(*) AS refunds FROM ${name} WHERE status = 'refunded'`;
    return [
      riffle(topic, query, '--lang', 'datalog'),
      kcatThenDuckDb(topic, { table: name, columns: { status: 'VARCHAR' }, sql }),
    ];
  };
}

export const SNAPSHOT_SCENARIOS: readonly Scenario[] = [
  {
    name: 'sql',
    topic: 'large',
    contenders: (topic) => [riffle(topic, sales(topic).sql, '--lang', 'sql'), kcatThenDuckDb(topic, sales(topic))],
  },
  { name: 'sql-kept', topic: 'large', contenders: firstQuery(sales) },
  { name: 'sql-again', topic: 'large', contenders: secondQuery(sales) },
  { name: 'sql-other', topic: 'large', contenders: secondQuery(statuses) },
  { name: 'sql-memory', topic: 'huge', contenders: firstQuery(bestCustomers) },
  { name: 'datalog', topic: 'modest', contenders: refunds('[?e :status "refunded"]') },
  // With a variable for the attribute, every field is loaded and indexed.
  { name: 'datalog-all', topic: 'modest', contenders: refunds('[?e ?field "refunded"]') },
];
