import type { FelderaDouble } from '../feldera.ts';

const PROGRAM = `CREATE TABLE scans (id BIGINT NOT NULL PRIMARY KEY, depot VARCHAR, kg DECIMAL(6, 2));

CREATE MATERIALIZED VIEW per_depot AS
SELECT depot, COUNT(*) AS parcels, SUM(kg) AS kg
FROM scans
GROUP BY depot;
`;
const DEPOTS = ['Oslo', 'Bergen', 'Tromsø'];

/** A running pipeline to explore. */
export async function addExamplePipeline(double: FelderaDouble): Promise<void> {
  await double.define('parcels', PROGRAM, 'Running');
  const scans = Array.from({ length: 20 }, (_, id) => ({ id, depot: DEPOTS[id % DEPOTS.length], kg: 0.5 + id / 4 }));
  await double.insert('parcels', 'scans', scans);
}
