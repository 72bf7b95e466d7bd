import { kcatThenDuckDb, riffle, riffleKept } from './contenders.ts';
import type { Topic } from './dataset.ts';
import type { FileJob } from './programs/duckdb-file.ts';
import type { Scenario } from './scenarios.ts';

type Question = Omit<FileJob, 'path'>;

/** The column that holds a field, with its type. */
function column([name = '', inner]: readonly string[], type: string): Question['columns'] {
  return { [name]: inner ? `STRUCT(${inner} ${type})` : type };
}

function sales({ name, shape: { region, amount } }: Topic): Question {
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
  {
    // With a variable for the attribute, no field can be left unloaded.
    name: 'datalog',
    topic: 'modest',
    contenders: (topic) => [
      riffle(
        topic,
        `[:find ?status (count ?e) :keys status orders :where [?e :kafka.record/topic "${topic.name}"] [?e :status ?status] [?e ?field "refunded"]]`,
        '--lang',
        'datalog',
      ),
      kcatThenDuckDb(topic, {
        table: topic.name,
        columns: { status: 'VARCHAR' },
        sql: `SELECT status, count(*) AS orders FROM ${topic.name} WHERE status = 'refunded' GROUP BY status`,
      }),
    ],
  },
];
