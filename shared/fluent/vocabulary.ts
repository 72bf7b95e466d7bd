export interface Term {
  readonly signature: string;
  /** One sentence. */
  readonly description: string;
}

function terms<Name extends string>(table: Record<Name, readonly [string, string]>): Readonly<Record<Name, Term>> {
  const entries = Object.entries<readonly [string, string]>(table);
  return Object.fromEntries(
    entries.map(([name, [rest, description]]) => [name, { signature: name + rest, description }]),
  ) as Record<Name, Term>;
}

/** `ARRAY_LENGTH` is `arrayLength`. In a script, the case of a function's letters does not matter. */
export function fluentName(name: string): string {
  return name.toLowerCase().replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}

/** What a statement begins with. */
export const STARTERS = terms({
  from: ['<T?>(name?)', 'Follows a topic, stream or table. With no name, it reads the plural of T.'],
  pull: ['<T?>(name?)', 'Reads the rows that a table has now, and ends.'],
  createStream: ['<T?>(name?, options?)', 'Declares a stream with the columns of T, or with .as(query).'],
  createTable: ['<T?>(name?, options?)', 'Declares a table with the columns of T, or with .as(query).'],
  createOrReplaceStream: ['<T?>(name?, options?)', 'Is createStream, replacing any stream of that name.'],
  createOrReplaceTable: ['<T?>(name?, options?)', 'Is createTable, replacing any table of that name.'],
  insertInto: ['<T?>(name?, row | rows)', 'Writes records, leaving out the readonly fields of T.'],
  dropStream: ['<T?>(name?, { ifExists?, deleteTopic? })', 'Drops a stream.'],
  dropTable: ['<T?>(name?, { ifExists?, deleteTopic? })', 'Drops a table.'],
  describe: ['<T?>(name?)', 'Lists the columns of a stream or table.'],
  explain: ['(query)', 'Shows how a query would run.'],
  set: ['(property, value)', 'Sets a property, such as auto.offset.reset, for the statements that follow.'],
  ksql: ["('statement')", 'Runs one statement that is written in ksql.'],
});

const JOIN = '(source, leftKey, rightKey, result?, { within?, grace? })';

export const STEPS = terms({
  where: ['(t => condition)', 'Keeps the rows that pass a test.'],
  select: ['(t => ({ name: value }))', 'Chooses and names the columns.'],
  groupBy: ['(t => key)', 'Groups by a value, or by an object of several. With no key, all rows are one group.'],
  having: ['(g => condition)', 'Keeps the groups that pass a test.'],
  windowedBy: ['(window)', 'Groups within tumbling, hopping or session windows.'],
  partitionBy: ['(t => key)', 'Gives a derived stream a new key.'],
  join: [JOIN, 'Pairs the rows whose keys are equal.'],
  leftJoin: [JOIN, 'Also keeps the left rows that have no match.'],
  rightJoin: [JOIN, 'Also keeps the right rows that have no match.'],
  fullJoin: [JOIN, 'Also keeps the rows of both sides that have no match.'],
  take: ['(count)', 'Stops after so many rows.'],
  emitFinal: ['()', 'Makes each row only when its window closes.'],
  insertInto: ['<T?>(name?)', "Writes the query's rows to a stream."],
});

export const HELPERS = terms({
  tumbling: ['(size, { grace?, retention? })', 'Windows that follow one another.'],
  hopping: ['(size, advance, { grace?, retention? })', 'Windows that overlap, with a new one at each advance.'],
  session: ['(gap, { grace?, retention? })', 'Windows that end after a gap with no records.'],
  milliseconds: ['(count)', 'A length of time.'],
  seconds: ['(count)', 'A length of time.'],
  minutes: ['(count)', 'A length of time.'],
  hours: ['(count)', 'A length of time.'],
  days: ['(count)', 'A length of time.'],
  like: ['(text, pattern, escape?)', 'Matches a pattern, where % is any text and _ any one character.'],
  between: ['(value, low, high)', 'Tells whether a value lies between two others, both included.'],
  distinctFrom: ['(one, other)', 'Is !==, but true where just one side is null.'],
  cast: ['<T>(value)', 'Converts a value to a type.'],
  struct: ['({ name: value })', 'Makes one STRUCT column of an object.'],
  map: ['({ key: value })', 'Makes a MAP.'],
  dynamic: ["('expression')", "An expression that is written in ksql, such as a call of a server's own function."],
  param: ["('name')", "A variable's value as text, or as a number with param<number>. A saved query asks for it."],
  exact: ["('Name')", 'A name that keeps its case, for a source or between square brackets.'],
});

/** A group also has each aggregate, as a method. */
export const GROUP_MEMBERS = terms({
  key: ['', 'The value that the rows are grouped by.'],
  windowStart: ['', 'The start of the window, in epoch milliseconds.'],
  windowEnd: ['', 'The end of the window, in epoch milliseconds.'],
});

/** Positions count from 0, as in JavaScript. */
export const METHODS = terms({
  length: ['', 'Counts the characters of a text, or the elements of an array.'],
  at: ['(index)', 'Gives an element or a character; a negative index counts from the end.'],
  includes: ['(value)', 'Tells whether a text has a part, or an array an element.'],
  concat: ['(...others)', 'Joins texts, or arrays.'],
  toString: ['()', 'Converts to text.'],
  toUpperCase: ['()', 'Turns text into upper case.'],
  toLowerCase: ['()', 'Turns text into lower case.'],
  trim: ['()', 'Removes spaces from both ends.'],
  startsWith: ['(text)', 'Tells whether a text begins with another.'],
  endsWith: ['(text)', 'Tells whether a text ends with another.'],
  indexOf: ['(text)', 'Finds a part of a text, or gives -1.'],
  substring: ['(start, end?)', 'Takes a part of a text.'],
  slice: ['(start, end?)', 'Takes a part of a text; a negative position counts from the end.'],
  padStart: ['(length, padding?)', 'Pads a text on the left.'],
  padEnd: ['(length, padding?)', 'Pads a text on the right.'],
  split: ['(delimiter)', 'Splits a text into an array.'],
  replaceAll: ['(old, new)', 'Replaces every occurrence of a part.'],
  map: ['(x => value)', 'Replaces each element of an array.'],
  filter: ['(x => condition)', 'Keeps the elements that pass a test.'],
  find: ['(x => condition)', 'Gives the first element that passes a test.'],
  some: ['(x => condition)', 'Tells whether any element passes a test.'],
  every: ['(x => condition)', 'Tells whether all elements pass a test.'],
  reduce: ['((total, x) => value, initial)', 'Folds an array into one value.'],
  join: ['(separator?)', 'Writes an array as one text.'],
  get: ['(key)', "Gives a map's value for a key."],
  has: ['(key)', 'Tells whether a map has a key.'],
});

export const TYPE_NAMES = terms({
  string: ['', 'STRING'],
  number: ['', 'DOUBLE'],
  bigint: ['', 'BIGINT'],
  boolean: ['', 'BOOLEAN'],
  int: ['', 'INT'],
  long: ['', 'BIGINT'],
  double: ['', 'DOUBLE'],
  decimal: ['<precision, scale>', 'DECIMAL'],
  bytes: ['', 'BYTES'],
  date: ['', 'DATE'],
  time: ['', 'TIME'],
  timestamp: ['', 'TIMESTAMP'],
  Date: ['', 'TIMESTAMP'],
  Record: ['<K, V>', 'MAP'],
  Key: ['<T>', "A stream's KEY, or a table's PRIMARY KEY"],
  Header: ["<'name'>", 'The BYTES of a header'],
});
