/** What the first launch shows, ready to run on the Sandbox. */
export const WELCOME_QUERY = `-- Failed payments per minute, by region. One region had a bad few minutes: which?
SELECT region, WINDOWSTART, COUNT(*) AS failed, SUM(total) AS lost_sales
FROM orders
WINDOW TUMBLING (SIZE 1 MINUTE)
WHERE payment->status = 'failed'
GROUP BY region
EMIT CHANGES;
`;

/** The tab of examples, which the first launch puts beside that query. */
export const WELCOME_TAB = { kind: 'welcome', title: 'Get started', connectionId: 'sandbox' } as const;

/** What a new Fluent tab shows. */
export const FLUENT_EXAMPLE = `// Failed payments per minute, by region.
from('orders')
  .where(o => o.payment.status === 'failed')
  .windowedBy(tumbling(minutes(1)))
  .groupBy(o => o.region)
  .select(g => ({ region: g.key, start: g.windowStart, n: g.count() }))
`;
