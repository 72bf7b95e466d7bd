import type { Measurement } from './measure.ts';

export interface Result {
  readonly scenario: string;
  readonly records: number;
  /** Riffle's first. */
  readonly measurements: readonly Measurement[];
}

const HEADER = ['Scenario', 'Command', 'Median s', 'Range s', 'M records/s', "Riffle's speed"];

/** A Markdown table, lined up for a terminal. */
export function formatResults(results: readonly Result[]): string {
  const rows = results.flatMap(({ scenario, records, measurements }) => {
    const riffle = median(measurements[0]?.seconds ?? []);
    return measurements.map(({ name, seconds }, index) => [
      index === 0 ? scenario : '',
      name.replaceAll('|', '\\|'),
      median(seconds).toFixed(2),
      seconds.length === 1 ? 'one run' : `${Math.min(...seconds).toFixed(2)}–${Math.max(...seconds).toFixed(2)}`,
      (records / median(seconds) / 1e6).toFixed(2),
      index === 0 ? '' : `${(median(seconds) / riffle).toFixed(2)}x`,
    ]);
  });
  const widths = HEADER.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column]?.length ?? 0)));
  const line = (cells: string[]): string => `| ${widths.map((width, at) => cells[at]?.padEnd(width)).join(' | ')} |`;
  return [HEADER, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n');
}

/** A description of each scenario whose contenders gave different answers. */
export function disagreements(results: readonly Result[]): string[] {
  return results
    .filter(({ measurements }) => new Set(measurements.map(({ answer }) => answer)).size > 1)
    .map(({ scenario, measurements }) =>
      [`The answers differ in ${scenario}:`, ...measurements.map(({ name, answer }) => `  ${name}: ${answer}`)].join(
        '\n',
      ),
    );
}

function median(values: readonly number[]): number {
  const middle = values.toSorted((a, b) => a - b).slice((values.length - 1) >> 1, (values.length >> 1) + 1);
  return middle.reduce((sum, value) => sum + value, 0) / middle.length;
}
