import type { ReactNode } from 'react';
import { CutInMiddle } from '../../ui/cut-in-middle.tsx';
import { colourToken, type Lines } from './series.ts';
import type { Spot } from './spot.ts';
import { timeText, valueText } from './wording.ts';

interface LegendProps {
  readonly lines: Lines;
  /** Whose values show. By default the newest window's. */
  readonly spot: Spot | undefined;
  readonly hidden: readonly string[];
  readonly onHide: (hidden: string[]) => void;
  readonly notes?: readonly string[];
}

export function Legend({ lines, spot, hidden, onHide, notes = [] }: LegendProps): ReactNode {
  const at = spot?.at ?? lines.times.length - 1;
  return (
    <div className="legend">
      <p className="caption figures">{timeText(lines, at)}</p>
      <ul aria-label="Legend">
        {lines.series.map((line) => {
          const { id, label } = line;
          const isShown = !hidden.includes(id);
          return (
            <li key={id}>
              <button
                type="button"
                title={label}
                aria-label={`${label} ${valueText(line, at)}`}
                className={id === spot?.seriesId ? 'aimed' : undefined}
                aria-pressed={isShown}
                onClick={() => onHide(isShown ? [...hidden, id] : hidden.filter((other) => other !== id))}
              >
                <span className="legend-swatch" style={{ color: `var(${colourToken(line)})` }} />
                <span className="fill">
                  <CutInMiddle text={label} />
                </span>{' '}
                <span className="legend-value figures">{valueText(line, at)}</span>
              </button>
            </li>
          );
        })}
      </ul>
      {notes.length > 0 && <p className="legend-notes">{notes.join(' ')}</p>}
    </div>
  );
}
