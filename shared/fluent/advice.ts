const RUNS_ITSELF = 'Leave it out: a chain runs as it stands, and its rows go to the result.';
const PULL = "For a pull query, start with pull('name') instead of from.";
const KEEP = "Write createStream('name').as(query) for a new stream, or .insertInto('name') for one that exists.";
const WINDOW = 'Write .windowedBy(tumbling(minutes(1))), or hopping or session in place of tumbling.';
const INSERT = "Write insertInto('name', { id: 1 }), with one row or an array of them.";

export const JOIN_FORM = "Write .join('payments', o => o.id, p => p.orderId, { within: hours(1) }).";

/** What other libraries call a step. */
export const STEP_ADVICE: Readonly<Record<string, string>> = {
  filter: 'Use where.',
  map: 'Use select.',
  flatMap: 'Write .select(t => ({ item: explode(t.items) })).',
  limit: 'Use take.',
  innerJoin: 'Use join.',
  leftOuterJoin: 'Use leftJoin.',
  outerJoin: 'Use fullJoin.',
  fullOuterJoin: 'Use fullJoin.',
  on: JOIN_FORM,
  within: JOIN_FORM,
  window: WINDOW,
  tumbling: WINDOW,
  count: 'Write .select(g => g.count()), after .groupBy(t => t.key), or after .groupBy() for all the rows.',
  orderBy: 'ksql cannot sort a stream. Sort the result instead.',
  distinct: 'Group by the value instead.',
  pull: PULL,
  get: PULL,
  into: KEEP,
  to: KEEP,
  toStream: KEEP,
  createStream: KEEP,
  toTable: "Write createTable('name').as(query).",
  createTable: "Write createTable('name').as(query).",
  subscribe: RUNS_ITSELF,
  toArray: RUNS_ITSELF,
  emitChanges: 'Leave it out: a chain that starts with from always emits changes.',
};

export const FUNCTION_ADVICE: Readonly<Record<string, string>> = {
  pullQuery: PULL,
  createPullQuery: PULL,
  insert: INSERT,
};

export const AGGREGATE_ADVICE: Readonly<Record<string, string>> = {
  average: 'Use avg.',
  longCount: 'Use count, which gives a BIGINT.',
  longCountDistinct: 'Use countDistinct, which gives a BIGINT.',
  first: 'Use earliestByOffset.',
  last: 'Use latestByOffset.',
  earliestByOffsetAllowNulls: 'Write g.earliestByOffset(t => t.field, false).',
  latestByOffsetAllowNulls: 'Write g.latestByOffset(t => t.field, false).',
  map: 'Use collectList.',
  filter: 'Write g.count(t => condition), or g.sum(t => (condition ? t.field : null)).',
  reduce: 'Use an aggregate, such as g.sum(t => t.field).',
};
