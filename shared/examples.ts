import type { Connection } from './connections.ts';
import { type Language, readsSnapshots } from './language.ts';
import { EVERYTHING, type ReadRange } from './range.ts';
import { FLUENT_EXAMPLE } from './sandbox.ts';

export interface Example {
  readonly title: string;
  readonly about: string;
  /** The kind of connection that it runs on. On Feldera it is a pipeline's program. */
  readonly on: Connection['kind'];
  readonly language: Language;
  readonly text: string;
}

/** The name of the file that the app writes for its example. */
export const EXAMPLE_FILE = 'example_parcels';

export const EXAMPLE_CSV = `parcel,carrier,destination,weight_kg,days
P-101,Northline,Oslo,1.20,2
P-102,Swiftpost,Lisbon,0.45,4
P-103,Northline,Riga,7.80,3
P-104,Quayside,Porto,22.00,9
P-105,Swiftpost,Vienna,2.35,2
P-106,Northline,Oslo,0.90,1
P-107,Swiftpost,Ghent,3.10,6
P-108,Quayside,Malmö,18.50,7
`;

/** The welcome tab's, by its headings. */
export const EXAMPLES: Readonly<Record<string, readonly Example[]>> = {
  'Four languages, on the Sandbox': [
    {
      title: 'Errors per minute',
      about: 'Live queries with windows and joins, in ksqlDB’s SQL and with no server.',
      on: 'sandbox',
      language: 'ksql',
      text: `SELECT path, WINDOWSTART, COUNT(*) AS errors
FROM pageviews
WINDOW TUMBLING (SIZE 1 MINUTE)
WHERE status >= 500
GROUP BY path
EMIT CHANGES;
`,
    },
    {
      title: 'Failed payments',
      about: 'The same live queries, as a TypeScript-style chain.',
      on: 'sandbox',
      language: 'fluent',
      text: FLUENT_EXAMPLE,
    },
    {
      title: 'Largest orders',
      about: 'Ordering, window functions and any join, over a snapshot.',
      on: 'sandbox',
      language: 'sql',
      text: `SELECT region, order_id, total
FROM orders
QUALIFY row_number()
  OVER (PARTITION BY region ORDER BY total DESC) <= 3
ORDER BY region, total DESC;
`,
    },
    {
      title: 'Sales by region',
      about: 'Patterns and rules over records as facts.',
      on: 'sandbox',
      language: 'datalog',
      text: `[:find ?region (count ?order) (sum ?total)
 :where [?order :kafka.record/topic "orders"]
        [?order :region ?region]
        [?order :total ?total]]
`,
    },
  ],
  'Events and files': [
    {
      title: 'Order events',
      about: 'The Sandbox’s event store: every order’s stream, counted by type of event.',
      on: 'sandbox',
      language: 'ksql',
      text: `SELECT ROWTYPE AS event, COUNT(*) AS times
FROM \`$ce-order\`
GROUP BY ROWTYPE
EMIT CHANGES;
`,
    },
    {
      title: 'Parcels in a CSV file',
      about: 'Adds a small file to Files. Drop your own on the window to do the same.',
      on: 'files',
      language: 'sql',
      text: `SELECT carrier, count(*) AS parcels,
       sum(weight_kg) AS kg, max(days) AS slowest
FROM ${EXAMPLE_FILE}
GROUP BY carrier
ORDER BY parcels DESC, carrier;
`,
    },
  ],
  'Your own servers': [
    {
      title: 'Topics of a cluster',
      about: 'Reading joins no consumer group and commits no offset.',
      on: 'kafka',
      language: 'ksql',
      text: 'SHOW TOPICS;\n',
    },
    {
      title: 'Streams of a server',
      about: 'The same ksql and Fluent run on a ksqlDB server.',
      on: 'ksqldb',
      language: 'ksql',
      text: 'SHOW STREAMS;\n',
    },
    {
      title: 'Events of a store',
      about: 'The newest events of a KurrentDB server, and those that follow.',
      on: 'kurrent',
      language: 'ksql',
      text: "SELECT * FROM `$all`\nWHERE ROWTYPE NOT LIKE '$%'\nEMIT CHANGES;\n",
    },
    {
      title: 'An incremental view',
      about: 'A Feldera program. Nothing is created until you choose Create.',
      on: 'feldera',
      language: 'sql',
      text: `CREATE TABLE parcels (carrier VARCHAR, days INT);

CREATE MATERIALIZED VIEW slowest AS
SELECT carrier, MAX(days) AS days FROM parcels
GROUP BY carrier;
`,
    },
  ],
};

export function rangeOf({ on, language }: Example): ReadRange {
  if (on === 'files' || readsSnapshots(language)) return EVERYTHING;
  // A server's log may be huge.
  return { from: on === 'kurrent' ? { kind: 'newest', count: 100 } : { kind: 'start' }, to: { kind: 'live' } };
}
