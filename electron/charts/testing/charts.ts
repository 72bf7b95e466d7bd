import { drawChart } from '../draw.ts';

/** A result's chart in plain arrays, with null for a gap. `rows` stands in for all of the result's. */
export async function chartOf(result, drawing = {}, rows = result) {
  const { signal } = new AbortController();
  const chart = await rows.withSnapshot(
    (snapshot) => drawChart(snapshot, result.shape, drawing, signal),
    rows === result ? undefined : signal,
  );
  const plain = (values) => values && Array.from(values, (value) => (Number.isNaN(value) ? null : value));
  return {
    ...chart,
    times: plain(chart.times),
    ends: plain(chart.ends),
    ids: chart.series.map(({ id }) => id),
    series: chart.series.map(({ label, values, lows }) => ({ label, values: plain(values), lows: plain(lows) })),
  };
}
