import { describe, expect, it } from 'vitest';
import { withoutChoices } from '../../../shared/fluent/by-type.ts';
import { parseStatement } from '../../../shared/ksql/parser.ts';
import { printStatement } from '../../../shared/ksql/printer.ts';
import { withoutSpans } from '../../../shared/ksql/testing/trees.ts';
import { at } from '../testing/query.ts';
import { compile, ksqlOf, refusalOf, run } from './testing/fluent.ts';

const of = (topic, ...records) => records.map((record) => ({ ...record, topic }));

const RECORDS = [
  ...of(
    'rides',
    at(1000, { id: 1, city: 'Oslo', fare: 10, note: 'ok' }),
    at(2000, { id: 1, city: 'Oslo', fare: 30, note: null }),
    at(3000, { id: 2, city: 'Bern', fare: 20, note: 'late' }),
    at(4000, { id: 1, city: 'Oslo', fare: 30, note: 'ok' }),
    at(12_000, { id: 2, city: 'Bern', fare: 5, note: 'ok' }),
  ),
  ...of('drivers', at(1500, { city: 'Oslo', name: 'kim' }), at(3500, { city: 'Riga', name: 'lou' })),
  ...of('depots', at(1600, { town: 'Oslo', bays: 7 })),
  ...of(
    'tweets',
    ...[1, 2, 3].map((n) => at(n * 1000, { id: 1, message: 'Hello', amount: n })),
    at(4000, { id: 2, message: 'Hi', amount: 9 }),
  ),
];

const BY_ID = "from('rides').groupBy(r => r.id)";

/** Fluent, its ksql, and the rows that it gives. */
const QUERIES = [
  [
    `from('tweets')
      .where(t => t.message !== 'Hello' || t.id === 1)
      .windowedBy(tumbling(seconds(5), { grace: hours(2) }))
      .groupBy(t => t.id)
      .having(g => g.count() > 2)
      .select(g => ({ id: g.key, start: g.windowStart, total: g.sum(t => t.amount) }))
      .take(10)`,
    "SELECT id, WINDOWSTART AS start, SUM(amount) AS total FROM tweets WINDOW TUMBLING (SIZE 5 SECONDS, GRACE PERIOD 2 HOURS) WHERE message != 'Hello' OR id = 1 GROUP BY id HAVING COUNT(*) > 2 EMIT CHANGES LIMIT 10;",
    [[1, 0, 6]],
  ],
  [
    "from('rides').where(r => r.note !== 'ok' || r.id === 1).select(({ note, id }) => ({ note, id })).take(2)",
    "SELECT note, id FROM rides WHERE note != 'ok' OR id = 1 EMIT CHANGES LIMIT 2;",
    [
      ['ok', 1],
      [null, 1],
    ],
  ],
  ["from('depots')", 'SELECT * FROM depots EMIT CHANGES;', [['Oslo', 7]]],
  ['from<Depot>()', 'SELECT * FROM Depots EMIT CHANGES;', [['Oslo', 7]]],
  ["from<Person>('drivers').take(1)", 'SELECT * FROM drivers EMIT CHANGES LIMIT 1;', [['Oslo', 'kim']]],
  [
    "from('depots').select(d => ({ rowTime: d.rowTime, bays: d.bays }))",
    'SELECT rowTime, bays FROM depots EMIT CHANGES;',
    [[1600, 7]],
  ],
  [
    "from('rides').where(r => r.note === 'late' || r.id === 1).where(r => r.rowTime >= 3000).select(r => r.fare)",
    "SELECT fare FROM rides WHERE (note = 'late' OR id = 1) AND rowTime >= 3000 EMIT CHANGES;",
    [[20], [30]],
  ],
  [
    "from('rides').where(r => (r.id === 1 || r.id !== 2) && r.fare === 10).select(r => r.city)",
    'SELECT city FROM rides WHERE (id = 1 OR id != 2) AND fare = 10 EMIT CHANGES;',
    [['Oslo']],
  ],
  [
    "from('rides').where(r => r.note === null || r.city == undefined).where(r => r.id !== null).select(r => r.fare)",
    'SELECT fare FROM rides WHERE (note IS NULL OR city IS NULL) AND id IS NOT NULL EMIT CHANGES;',
    [[30]],
  ],
  [
    `${BY_ID}.select(g => ({ id: g.key, n: g.count() }))`,
    'SELECT id, COUNT(*) AS n FROM rides GROUP BY id EMIT CHANGES;',
    [
      [1, 3],
      [2, 2],
    ],
  ],
  [
    `${BY_ID}.having(g => g.count() > 2).select(g => g.key)`,
    'SELECT id FROM rides GROUP BY id HAVING COUNT(*) > 2 EMIT CHANGES;',
    [[1]],
  ],
  ["from('rides').groupBy().select(g => g.count())", 'SELECT COUNT(*) FROM rides EMIT CHANGES;', [[5]]],
  [
    `${BY_ID}.windowedBy(hopping(seconds(10), seconds(8), { retention: days(7) })).select(g => ({ windowStart: g.windowStart, end: g.windowEnd, id: g.key, n: g.count() }))`,
    'SELECT WINDOWSTART, WINDOWEND AS `END`, id, COUNT(*) AS n FROM rides WINDOW HOPPING (SIZE 10 SECONDS, ADVANCE BY 8 SECONDS, RETENTION 7 DAYS) GROUP BY id EMIT CHANGES;',
    [
      [0, 10_000, 1, 3],
      [0, 10_000, 2, 1],
      [8000, 18_000, 2, 1],
    ],
  ],
  [
    `${BY_ID}.windowedBy(session(milliseconds(5000))).select(g => ({ id: g.key, n: g.count() }))`,
    'SELECT id, COUNT(*) AS n FROM rides WINDOW SESSION (5000 MILLISECONDS) GROUP BY id EMIT CHANGES;',
    [
      [1, 3],
      [2, 1],
      [2, 1],
    ],
  ],
  [
    `${BY_ID}.windowedBy(tumbling(minutes(0.1))).select(g => ({ id: g.key, n: g.count() })).emitFinal()`,
    'SELECT id, COUNT(*) AS n FROM rides WINDOW TUMBLING (SIZE 6 SECONDS) GROUP BY id EMIT FINAL;',
    [
      [1, 3],
      [2, 1],
    ],
  ],
  [
    `from('rides').groupBy(({ city, fare }) => ({ city, price: fare })).windowedBy(tumbling(minutes(2)))
      .having(g => g.count(() => g.key.city) === 2).select(g => ({ ...g.key })).take(3)`,
    'SELECT city, fare AS price FROM rides WINDOW TUMBLING (SIZE 2 MINUTES) GROUP BY city, fare HAVING COUNT(city) = 2 EMIT CHANGES LIMIT 3;',
    [['Oslo', 30]],
  ],
  [
    `from('rides').join('drivers', r => r.city, d => d.city,
      (r, d) => ({ city: r.city, name: rpad(lpad(d.name.toUpperCase(), 4, '*'), 5, '^') }), { within: seconds(1) })`,
    "SELECT r.city AS city, RPAD(LPAD(UCASE(d.name), 4, '*'), 5, '^') AS name FROM rides AS r JOIN drivers AS d WITHIN 1 SECOND ON r.city = d.city EMIT CHANGES;",
    [
      ['Oslo', '*KIM^'],
      ['Oslo', '*KIM^'],
    ],
  ],
  [
    `from('rides').where(r => r.fare <= 20).leftJoin(from<Driver>(), (r, d) => r.city === d.city, { within: [seconds(1), seconds(2)], grace: seconds(1) })
      .select((r, d) => ({ fare: r.fare, name: d.name }))`,
    'SELECT r.fare AS fare, d.name AS name FROM rides AS r LEFT JOIN Drivers AS d WITHIN (1 SECOND, 2 SECONDS) GRACE PERIOD 1 SECOND ON r.city = d.city WHERE r.fare <= 20 EMIT CHANGES;',
    [
      [10, 'kim'],
      [20, null],
      [5, null],
    ],
  ],
  [
    "from('depots').fullJoin('drivers', a => a.town, b => b.city, (a, b) => ({ bays: a.bays, name: b.name }), { within: hours(1), grace: hours(0) })",
    'SELECT d.bays AS bays, d2.name AS name FROM depots AS d FULL JOIN drivers AS d2 WITHIN 1 HOUR GRACE PERIOD 0 HOURS ON d.town = d2.city EMIT CHANGES;',
    [
      [7, 'kim'],
      [null, 'lou'],
    ],
  ],
  [
    `from('rides').join('drivers', r => r.city, d => d.city, (ride, driver) => ({ ride, driver }), { within: hours(1) })
      .join('depots', x => x.ride.city, d => d.town, { within: hours(1) })
      .groupBy(x => x.driver.name).select(g => ({ name: g.key, bays: g.sum((x, depot) => depot.bays) }))`,
    'SELECT d.name AS name, SUM(d2.bays) AS bays FROM rides AS r JOIN drivers AS d WITHIN 1 HOUR ON r.city = d.city JOIN depots AS d2 WITHIN 1 HOUR ON r.city = d2.town GROUP BY d.name EMIT CHANGES;',
    [['kim', 21]],
  ],
  [
    "from('rides').select(r => ({ id: r.id + 1, fare: r.fare + 1 })).where(r => r.id === 3).select(r => ({ double: r.fare * 2 }))",
    'SELECT (fare + 1) * 2 AS double FROM rides WHERE id + 1 = 3 EMIT CHANGES;',
    [[42], [12]],
  ],
  [
    `${BY_ID}.select(g => ({ id: g.key, total: g.sum(r => r.fare) })).where(r => r.total < 50)`,
    'SELECT id, SUM(fare) AS total FROM rides GROUP BY id HAVING SUM(fare) < 50 EMIT CHANGES;',
    [[2, 25]],
  ],
  ["from('rides').take(1).select(r => r.fare).take(4)", 'SELECT fare FROM rides EMIT CHANGES LIMIT 1;', [[10]]],
  [
    "const LEAST = 25, isDear = ride => ride.fare > LEAST; const dear = from('rides').where(isDear); dear.select(r => { const tip = 2; return r.fare + tip })",
    'SELECT fare + 2 FROM rides WHERE fare > 25 EMIT CHANGES;',
    [[32], [32]],
  ],
  [
    'interface Depot { town: string; bays: int }\nfrom<Depot>().select(d => ({ ...d, bays: d.bays * 2 }))',
    'SELECT town, CAST(bays AS BIGINT) * 2 AS bays FROM Depots EMIT CHANGES;',
    [['Oslo', 14]],
  ],
  [
    `ksql("SELECT bays FROM depots WHERE town != 'Riga' EMIT CHANGES LIMIT 2;")`,
    "SELECT bays FROM depots WHERE town != 'Riga' EMIT CHANGES LIMIT 2;",
    [[7]],
  ],
  [
    `createTable('means').as(${BY_ID}.windowedBy(tumbling(seconds(5), { grace: hours(2) })).select(g => ({ id: g.key, mean: g.avg(r => r.fare) })));
    pull('means').where(m => m.id === 2).where(m => m.windowStart > '1970-01-01T00:00:01' && m.windowEnd <= '1971-01-01T00:00:00').select(m => m.mean)`,
    "CREATE TABLE means AS SELECT id, AVG(fare) AS mean FROM rides WINDOW TUMBLING (SIZE 5 SECONDS, GRACE PERIOD 2 HOURS) GROUP BY id EMIT CHANGES; SELECT mean FROM means WHERE id = 2 AND windowStart > '1970-01-01T00:00:01' AND windowEnd <= '1971-01-01T00:00:00';",
    [[5]],
  ],
  [
    `createOrReplaceStream('cheap', { topic: 'cheapRides', keyFormat: 'JSON', valueFormat: 'JSON', partitions: 1, replicas: 1 })
      .as(from('rides').where(r => r.fare < 10).select(r => ({ city: r.city, price: r.fare })).partitionBy(r => r.city)); from('cheap')`,
    "CREATE OR REPLACE STREAM cheap WITH (KAFKA_TOPIC='cheapRides', KEY_FORMAT='JSON', VALUE_FORMAT='JSON', PARTITIONS=1, REPLICAS=1) AS SELECT city, fare AS price FROM rides WHERE fare < 10 PARTITION BY city EMIT CHANGES; SELECT * FROM cheap EMIT CHANGES;",
    [['Bern', 5]],
  ],
];

/** Of the rides with id 1, whose fares are 10, 30, 30 and whose notes are ok, null, ok. */
const AGGREGATES = [
  ['g.count()', 'COUNT(*)', 3],
  ['g.count(r => r.note)', 'COUNT(note)', 2],
  ['g.count(r => r.fare > 20)', 'COUNT(CASE WHEN fare > 20 THEN 1 END)', 2],
  ['g.countDistinct(r => r.fare)', 'COUNT_DISTINCT(fare)', 2],
  ['g.sum(r => r.fare)', 'SUM(fare)', 70],
  ['g.avg(r => r.fare * 3)', 'AVG(fare * 3)', 70],
  ['g.min(r => r.fare)', 'MIN(fare)', 10],
  ['g.max(r => r.fare)', 'MAX(fare)', 30],
  ['g.earliestByOffset(r => r.fare)', 'EARLIEST_BY_OFFSET(fare)', 10],
  ['g.earliestByOffset(r => r.note, 2, true)', 'EARLIEST_BY_OFFSET(note, 2, TRUE)', '#["ok","ok"]'],
  ['g.latestByOffset(r => nullif(r.fare, 30), false)', 'LATEST_BY_OFFSET(NULLIF(fare, 30), FALSE)', null],
  ['g.topK(r => r.fare, 2)', 'TOPK(fare, 2)', '#[30,30]'],
  ['g.topKDistinct(r => r.fare, 2)', 'TOPKDISTINCT(fare, 2)', '#[30,10]'],
  ['g.collectList(r => r.fare)', 'COLLECT_LIST(fare)', '#[10,30,30]'],
  ['g.collectSet(r => r.fare)', 'COLLECT_SET(fare)', '#[10,30]'],
  ['g.collectSet(r => r.fare).length', 'ARRAY_LENGTH(COLLECT_SET(fare))', 2],
  ["concat(g.count().toString(), ' rides')", "CONCAT(CAST(COUNT(*) AS STRING), ' rides')", '3 rides'],
];

describe('a chain', () => {
  it.each(QUERIES)('%s', async (text, ksql, rows) => {
    expect(ksqlOf(text)).toBe(ksql);
    for (const statement of compile(text)) {
      expect(withoutSpans(parseStatement(printStatement(statement)))).toEqual(withoutSpans(withoutChoices(statement)));
    }
    expect((await run(text, RECORDS)).rows).toEqual(rows);
  });

  it.each(AGGREGATES)('aggregates with %s', async (aggregate, ksql, value) => {
    const text = `${BY_ID}.select(g => ${aggregate})`;
    expect(ksqlOf(text)).toBe(`SELECT ${ksql} FROM rides GROUP BY id EMIT CHANGES;`);
    expect((await run(text, RECORDS)).rows[0]).toEqual([value]);
  });

  it.each([
    ["from('a').take(5).where(t => t.n > 1)", 'where after take', 'where'],
    ["from('a').take(5).groupBy(t => t.n)", 'groupBy after take', 'groupBy'],
    ["from('a').take(5).select(t => explode(t.list))", 'select after take', 'select'],
    [
      "from('a').select(t => ({ x: explode(t.list), y: t.y })).select(t => t.y)",
      'after a select with explode()',
      'select',
    ],
    ["from('a').select(t => ({ r: Math.random() })).where(t => t.r < 0.5)", 'after a select with random()', 'where'],
    [`${BY_ID}.select(g => ({ n: g.count() })).groupBy(t => t.n)`, 'groupBy after groupBy', 'groupBy'],
    [`${BY_ID}.select(g => g.count()).windowedBy(session(days(1)))`, 'already been aggregated', 'windowedBy'],
    [`${BY_ID}.join('b', g => g.key, b => b.id)`, 'join after groupBy', 'join'],
    ["from('a').where(t => t.n > 1).fullJoin('b', a => a.id, b => b.id)", 'fullJoin after where', 'fullJoin'],
    ["from('a').join(from('b').take(1), a => a.id, b => b.id)", 'a whole stream or table', 'take'],
    ["from('a').join('b', (a, b) => a.id > b.id)", 'one ===', 'a.id > b.id'],
    ["from('a').select(t => ({ n: t.n ?? 0 })).rightJoin('b', a => a.n, b => b.n)", 'before a rightJoin', 't.n ?? 0'],
    ["from('a').having(t => t.n > 1)", 'having tests groups', 'having'],
    [BY_ID, 'need a select', 'groupBy'],
    [`${BY_ID}.select(g => g.fare)`, 'A group has no field "fare"', 'fare'],
    [`${BY_ID}.windowedBy(hopping(seconds(5), seconds(10)))`, 'advances by more than its size', 'seconds(10)'],
    [`${BY_ID}.windowedBy(tumbling(seconds(5), { garce: days(1) }))`, 'no option "garce"', 'garce'],
    ["from('a').select(t => ({ x: t.x })).where(t => t.y > 1)", 'no field "y"', 'y'],
    ["from('a').take(-1)", 'whole number', '-1'],
    ["from('a').orderBy(t => t.n)", 'the step .orderBy()', 'orderBy'],
  ])('refuses %s', (text, message, place) => {
    expect(refusalOf(text)).toMatchObject({ message: expect.stringContaining(message), at: place });
  });

  it.each([
    ["from('rides').where(r => ucase(r.city) > 7)", 'ucase(r.city) > 7'],
    ["from('ridez')", "'ridez'"],
    [`${BY_ID}.select(g => dynamic('1 + NOPE(id)'))`, 'NOPE'],
  ])("points the type checker's error into %s", async (text, place) => {
    const { span } = await run(text, RECORDS).catch((error) => error);
    expect(text.slice(span.start, span.end)).toBe(place);
  });

  it('reads a table that has a window bound among its columns', async () => {
    const counts = `${BY_ID}.windowedBy(tumbling(minutes(1))).select(g => ({ id: g.key, windowStart: g.windowStart }))`;
    expect(await run(`createTable('counts').as(${counts}); pull('counts').take(1)`, RECORDS)).toMatchObject({
      names: ['id', 'WINDOWEND', 'WINDOWSTART'],
      rows: [[1, 60_000, 0]],
    });
  });

  it('makes no table of a stream that is not grouped', async () => {
    await expect(run("createTable('copy').as(from('rides').select(r => r.id))", RECORDS)).rejects.toThrow(/STREAM/i);
  });
});
