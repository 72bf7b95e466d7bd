import type { Measurement } from './measure.ts';

export interface Result {
  readonly scenario: string;
  readonly records: number;
  /** Riffle's first. */
  readonly measurements: readonly Measurement[];
}

/** One scenario at three sizes. */
export interface Scaling {
  readonly tiny: Result;
  readonly tenth: Result;
  readonly full: Result;
}

const SCALING_HEADER = [
  'Scenario',
  'Start-up s',
  'Tenth s',
  'Full s',
  'Growth',
  'Less start-up',
  'Tenth MiB',
  'Full MiB',
];
const HEADER = ['Scenario', 'Command', 'Median s', 'Range s', 'M records/s', "Riffle's speed", 'Peak MiB'];

export function formatResults(results: readonly Result[]): string {
  const rows = results.flatMap(({ scenario, records, measurements }) => {
    const riffle = median(measurements[0]?.seconds ?? []);
    return measurements.map(({ name, seconds, peakMiB }, index) => [
      index === 0 ? scenario : '',
      name.replaceAll('|', '\\|'),
      median(seconds).toFixed(2),
      seconds.length === 1 ? 'one run' : `${Math.min(...seconds).toFixed(2)}–${Math.max(...seconds).toFixed(2)}`,
      (records / median(seconds) / 1e6).toFixed(2),
      index === 0 ? '' : `${(median(seconds) / riffle).toFixed(2)}x`,
      peakMiB > 0 ? peakMiB.toFixed(0) : '',
    ]);
  });
  return table(HEADER, rows);
}

/** How Riffle's time and peak memory grow with ten times the records. */
export function formatScaling(scalings: readonly Scaling[]): string {
  const seconds = ({ measurements }: Result): number => median(measurements[0]?.seconds ?? []);
  const rows = scalings.map(({ tiny, tenth, full }) => {
    const [startUp, short, long] = [seconds(tiny), seconds(tenth), seconds(full)];
    return [
      full.scenario,
      ...[startUp, short, long].map((each) => each.toFixed(2)),
      `${(long / short).toFixed(1)}x`,
      short > startUp ? `${((long - startUp) / (short - startUp)).toFixed(1)}x` : 'too short',
      ...[tenth, full].map(({ measurements }) => measurements[0]?.peakMiB.toFixed(0) ?? ''),
    ];
  });
  return table(SCALING_HEADER, rows);
}

/** In Markdown, lined up for a terminal. */
export function table(header: string[], rows: readonly string[][]): string {
  const widths = header.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column]?.length ?? 0)));
  const line = (cells: string[]): string => `| ${widths.map((width, at) => cells[at]?.padEnd(width)).join(' | ')} |`;
  return [header, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n');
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

export function median(values: readonly number[]): number {
  const middle = values.toSorted((a, b) => a - b).slice((values.length - 1) >> 1, (values.length >> 1) + 1);
  return middle.reduce((sum, value) => sum + value, 0) / middle.length;
}
