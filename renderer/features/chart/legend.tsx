import type { ReactNode } from 'react';
import { formatShortTime } from '../../lib/format.ts';
import { colourToken, type Lines } from './series.ts';

const valueFormat = new Intl.NumberFormat('en', {
  maximumFractionDigits: 2,
  maximumSignificantDigits: 3,
  roundingPriority: 'morePrecision',
});

interface LegendProps {
  readonly chart: Lines;
  /** The index of the window whose values show. */
  readonly at: number;
  readonly hidden: readonly string[];
  readonly onToggle: (label: string) => void;
}

export function Legend({ chart, at, hidden, onToggle }: LegendProps): ReactNode {
  const time = chart.times[at];
  return (
    <div className="legend">
      <p className="caption figures">{time !== undefined && formatShortTime(time)}</p>
      <ul aria-label="Legend">
        {chart.lines.map(({ label, slot, values }) => {
          const value = values[at] ?? null;
          return (
            <li key={slot}>
              <button
                type="button"
                title={label}
                aria-pressed={!hidden.includes(label)}
                onClick={() => onToggle(label)}
              >
                <span className="legend-swatch" style={{ color: `var(${colourToken(slot)})` }} />
                <span className="fill truncate">{label}</span>{' '}
                <span className="legend-value figures">{value === null ? '–' : valueFormat.format(value)}</span>
              </button>
            </li>
          );
        })}
      </ul>
    </div>
  );
}
