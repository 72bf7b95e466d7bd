/** What the first launch shows, ready to run on the Sandbox. */
export const WELCOME_QUERY = `-- Failed payments per minute, by region. One region had a bad few minutes: which?
SELECT region, WINDOWSTART, COUNT(*) AS failed, SUM(total) AS lost_sales
FROM orders
WINDOW TUMBLING (SIZE 1 MINUTE)
WHERE payment->status = 'failed'
GROUP BY region
EMIT CHANGES;
`;
