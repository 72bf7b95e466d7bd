interface Unsupported {
  readonly construct: string;
  /** See `findPhrase`. */
  readonly phrases: readonly string[];
  readonly hint: string;
}

/** ksqlDB's syntax that Riffle leaves out. Most of it manages a server. */
export const UNSUPPORTED: readonly Unsupported[] = [
  {
    construct: 'connectors',
    phrases: [
      '^CREATE|SHOW|LIST SOURCE|SINK CONNECTOR|CONNECTORS',
      '^CREATE|DROP|SHOW|LIST CONNECTOR|CONNECTORS',
      '^DESCRIBE CONNECTOR _',
    ],
    hint: 'Manage them in Kafka Connect. Riffle can read the topics that they write.',
  },
  { construct: 'ASSERT', phrases: ['^ASSERT'], hint: "To check a query's output, use riffle test." },
  { construct: 'PRINT', phrases: ['^PRINT'], hint: 'A topic can be read as it is: SELECT * FROM orders EMIT CHANGES;' },
  { construct: 'RUN SCRIPT', phrases: ['^RUN SCRIPT'], hint: "Run the script's statements themselves." },
  {
    construct: 'TERMINATE, PAUSE or RESUME',
    phrases: ['^TERMINATE|PAUSE|RESUME'],
    hint: 'No query runs in the background. Stop one where you started it.',
  },
  {
    construct: 'server properties',
    phrases: ['^SHOW|LIST PROPERTIES', '^ALTER SYSTEM'],
    hint: 'Queries run inside Riffle, so there is no server to configure.',
  },
  {
    construct: 'AT TIME ZONE',
    phrases: ['AT TIME ZONE'],
    hint: "Write CONVERT_TZ(value, 'UTC', 'Europe/Paris').",
  },
];
