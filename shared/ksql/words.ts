import { DAY_MS } from '../time.ts';
import type { TimeUnit } from './ast.ts';

type Split<Text> = Text extends `${infer First} ${infer Rest}` ? First | Split<Rest> : Text;

function words<Text extends string>(text: Text): Split<Text>[] {
  return text.split(' ') as Split<Text>[];
}

/** Never a bare name, except after `->` or `.`. Far fewer than ksqlDB reserves, since records name their own fields. */
export const RESERVED_WORDS = words('AND AS CASE DISTINCT ELSE FALSE FROM NOT NULL OR SELECT THEN TRUE WHEN WHERE');

/** Names anywhere but straight after a source, where they go on with the query and are no alias. */
export const CLAUSE_WORDS = [
  ...words('CROSS FULL INNER JOIN LEFT ON OUTER RIGHT WITHIN'),
  ...words('EMIT GROUP HAVING LIMIT ORDER PARTITION WINDOW'),
];

/** Keywords only where the grammar asks for them. */
export const CONTEXTUAL_WORDS = [
  ...words('BETWEEN CAST END ESCAPE IN IS LIKE'),
  ...words('ADVANCE BY CHANGES FINAL GRACE HOPPING PERIOD RETENTION SESSION SIZE TUMBLING'),
  ...words('EXISTS HEADER HEADERS IF KEY PRIMARY REPLACE WITH'),
];

export const VERBS = words('ALTER CREATE DEFINE DESCRIBE DROP EXPLAIN INSERT LIST SET SHOW UNDEFINE UNSET');

/** What SHOW can list. */
export const LISTINGS = words('STREAMS TABLES TOPICS TYPES FUNCTIONS QUERIES VARIABLES');

/** Keywords only outside queries and brackets. Many are common names of fields. */
export const STATEMENT_WORDS = [
  ...VERBS,
  ...LISTINGS,
  ...words('ADD ALL COLUMN DELETE EXTENDED FUNCTION INTO SOURCE STREAM TABLE TOPIC TYPE VALUES'),
];

export const TYPE_CONSTRUCTORS = words('ARRAY DECIMAL MAP STRUCT');

const SIMPLE_KINDS = words('BOOLEAN INT BIGINT DOUBLE STRING BYTES DATE TIME TIMESTAMP');

/** Each spelling of a type that has no parameters. */
export const SIMPLE_TYPES = new Map<string, (typeof SIMPLE_KINDS)[number]>([
  ...SIMPLE_KINDS.map((kind) => [kind, kind] as const),
  ['INTEGER', 'INT'],
  ['VARCHAR', 'STRING'],
]);

/** Each spelling of a unit: plural and singular. */
export const TIME_UNITS = new Map<string, TimeUnit>(
  words('MILLISECONDS SECONDS MINUTES HOURS DAYS').flatMap((unit) => [
    [unit, unit],
    [unit.slice(0, -1), unit],
  ]),
);

export const UNIT_MS: Readonly<Record<TimeUnit, number>> = {
  MILLISECONDS: 1,
  SECONDS: 1000,
  MINUTES: 60_000,
  HOURS: 3_600_000,
  DAYS: DAY_MS,
};
