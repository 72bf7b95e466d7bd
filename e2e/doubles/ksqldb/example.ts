import type { KsqlDbDouble } from '../ksqldb.ts';

const DRIVERS = ['ines', 'omar', 'yuki', 'zoë'];
const ZONES = ['harbour', 'old town', 'airport'];
const PAGES = ['/', '/prices', '/book'];
const START = Date.UTC(2026, 2, 4, 9);
const RIDES = 60;

const STATEMENTS = `
  CREATE STREAM rides (id BIGINT KEY, driver STRING, fare DECIMAL(6, 2), started TIMESTAMP,
      pickup STRUCT<zone STRING, lat DOUBLE, lon DOUBLE>, tags ARRAY<STRING>)
    WITH (KAFKA_TOPIC='rides', VALUE_FORMAT='JSON', PARTITIONS=3);
  CREATE TABLE drivers (name STRING PRIMARY KEY, car STRING, rating DOUBLE)
    WITH (KAFKA_TOPIC='drivers', VALUE_FORMAT='AVRO', PARTITIONS=3);
  CREATE STREAM long_rides AS SELECT id, driver, fare FROM rides WHERE fare > 25 EMIT CHANGES;
  CREATE TABLE totals AS SELECT driver, COUNT(*) AS trips, SUM(fare) AS takings FROM rides GROUP BY driver EMIT CHANGES;
  CREATE TABLE zone_rides AS SELECT pickup->zone AS zone, COUNT(*) AS trips FROM rides
    WINDOW TUMBLING (SIZE 10 MINUTES) GROUP BY pickup->zone EMIT CHANGES;`;

function pick(choices: readonly string[], index: number): string | undefined {
  return choices[index % choices.length];
}

/** A taxi firm to try things on. The topics `clicks` and `vehicles` have no stream or table over them. */
export async function addExample(double: KsqlDbDouble): Promise<void> {
  const indexes = Array.from({ length: RIDES }, (_, index) => index);
  const timeOf = (index: number): number => START + index * 47_000;
  await double.execute(STATEMENTS);
  double.insert(
    'drivers',
    DRIVERS.map((name, index) => ({ name, car: `TX-${index + 1}`, rating: 4 + index / 4, rowtime: START })),
  );
  double.insert(
    'rides',
    indexes.map((index) => ({
      id: index + 1,
      driver: pick(DRIVERS, index * 3 + (index >> 3)),
      fare: (6 + ((index * 725) % 3400) / 100).toFixed(2),
      started: timeOf(index),
      pickup: { zone: pick(ZONES, index + (index >> 2)), lat: (4810 + index) / 100, lon: (1150 + index) / 100 },
      tags: index % 5 === 0 ? ['card', 'luggage'] : ['cash'],
      rowtime: timeOf(index),
    })),
  );
  double.produce(
    'clicks',
    indexes.map((index) => ({
      key: `visitor-${index % 7}`,
      value: { page: pick(PAGES, index), millis: 40 + ((index * 37) % 300), device: { mobile: index % 3 > 0 } },
      timestamp: timeOf(index),
    })),
  );
  double.produce(
    'vehicles',
    DRIVERS.map((driver, index) => ({ key: `TX-${index + 1}`, value: { driver, seats: 4 + index }, timestamp: START })),
  );
}
