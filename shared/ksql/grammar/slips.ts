interface Slip {
  /** See `findPhrase`. */
  readonly phrases: readonly string[];
  readonly message: string;
  readonly hint: string;
}

/** Habits from other languages, and from word processors. The first that fits is reported. */
export const SLIPS: readonly Slip[] = [
  {
    phrases: ['‘|’|“|”|„|´'],
    message: 'This is a curly quote.',
    hint: "Put text in straight single quotes, 'like this', and names in backquotes.",
  },
  { phrases: ['= = =', '= ='], message: 'SQL compares with a single "=".', hint: 'Write a = b.' },
  { phrases: ['!= ='], message: 'SQL has no "!==".', hint: 'Write a != b.' },
  {
    phrases: ['= <', '=>'],
    message: 'This comparison is written backwards.',
    hint: 'Write >= or <=. A lambda can only be the argument of a function.',
  },
  { phrases: ['& &'], message: 'SQL has no "&&".', hint: 'Write AND.' },
  { phrases: ['!'], message: 'SQL has no "!".', hint: 'Write NOT, or != to compare.' },
  { phrases: [': :'], message: 'ksqlDB has no "::".', hint: 'Write CAST(value AS type).' },
  { phrases: ['/ /', '#'], message: 'This does not start a comment in SQL.', hint: 'Write -- or /* … */.' },
  { phrases: ['-> >'], message: 'ksqlDB has no "->>".', hint: 'Reach a nested field with a->b.' },
  {
    phrases: ['ORDER BY'],
    message: 'ksqlDB has no ORDER BY, because a stream has no end to sort up to.',
    hint: 'Remove it, and sort the result once you have it.',
  },
  {
    phrases: ['COUNT ( DISTINCT'],
    message: 'ksqlDB has no COUNT(DISTINCT …).',
    hint: 'Write COUNT_DISTINCT(value).',
  },
  {
    phrases: ['SELECT DISTINCT'],
    message: 'ksqlDB has no SELECT DISTINCT.',
    hint: 'Group by the columns instead: SELECT a, COUNT(*) FROM t GROUP BY a.',
  },
  { phrases: ['SELECT TOP <number>'], message: 'ksqlDB has no TOP.', hint: 'End the query with LIMIT and a number.' },
  {
    phrases: ['( SELECT', '^WITH _ AS', 'UNION SELECT|ALL'],
    message: 'ksqlDB has no subqueries or unions.',
    hint: 'Write each SELECT as its own statement.',
  },
  {
    phrases: ['INTERVAL <string>', 'INTERVAL <number>'],
    message: 'ksqlDB has no INTERVAL.',
    hint: 'Write TIMESTAMPSUB(HOURS, 1, value) or TIMESTAMPADD. ROWTIME is in milliseconds: subtract 3600000 for an hour.',
  },
  { phrases: ['ILIKE <string>'], message: 'ksqlDB has no ILIKE.', hint: "Write LCASE(value) LIKE 'pattern'." },
  {
    phrases: ['DATE|TIME|TIMESTAMP <string>'],
    message: 'A type cannot stand before a string.',
    hint: "Compare with the string itself, or write CAST('…' AS type).",
  },
  { phrases: ['( KEY )'], message: 'KEY takes no brackets.', hint: 'Write it after the type: id STRING KEY.' },
  {
    phrases: ['-> *'],
    message: '->* can only end an item of the SELECT list.',
    hint: 'Name one field: address->city.',
  },
  { phrases: ['CROSS JOIN'], message: 'ksqlDB has no CROSS JOIN.', hint: 'Write JOIN … ON with an equality.' },
  { phrases: ['OUTER JOIN'], message: 'An outer join needs a side.', hint: 'Write LEFT, RIGHT or FULL OUTER JOIN.' },
  { phrases: ['USING ('], message: 'ksqlDB has no USING.', hint: 'Write ON a.id = b.id.' },
];
