import type { ReactNode } from 'react';
import type { ColumnRef, Profile, RowFilter, ValueRef } from '../../../shared/calls/profiles.ts';
import type { Cell } from '../../../shared/cell.ts';
import { counted, groupDigits } from '../../../shared/wording.ts';
import { CutInMiddle } from '../../ui/cut-in-middle.tsx';
import type { Display } from '../values/display.ts';
import { Value } from '../values/value.tsx';
import { ProfileBars } from './profile-bars.tsx';
import { shareText, valueDisplay } from './wording.ts';

const KIND_NAMES = { number: 'Numbers', text: 'Text', boolean: 'Booleans', json: 'Objects, arrays', bytes: 'Bytes' };
const LONG_VALUE = 20;

interface ProfileFiguresProps {
  readonly profile: Profile;
  readonly column: ColumnRef;
  readonly isTime: boolean;
  readonly onFilter: (filter: RowFilter) => void;
}

export function ProfileFigures({ profile, column, isTime, onFilter }: ProfileFiguresProps): ReactNode {
  const { rows, nulls, missing, distinct, top, extremes, histogram } = profile;
  const kinds = Object.entries(profile.kinds) as [keyof typeof KIND_NAMES, number][];
  const isMixed = kinds.length > 1;
  const others = top.reduce((left, { count }) => left - count, rows - nulls - missing);

  const valueRow = (value: ValueRef, count: number): ReactNode => {
    const shown = valueDisplay(value, isTime, isMixed);
    return (
      <li key={JSON.stringify(value)}>
        <button
          type="button"
          className="profile-value"
          title={count > 0 ? `Show only rows with ${shown.text}` : undefined}
          aria-label={`${shown.text} ${groupDigits(count)} ${shareText(count, rows)}`}
          disabled={count === 0}
          onClick={() => onFilter({ column, test: 'is', value })}
        >
          <span className="profile-share" style={{ width: `${(100 * count) / (rows || 1)}%` }} />
          <span className="truncate">
            <WithItsEnd {...shown} />
          </span>{' '}
          <span className="figures">{groupDigits(count)}</span>{' '}
          <span className="figures muted">{shareText(count, rows)}</span>
        </button>
      </li>
    );
  };
  const extreme = (name: string, cell: Cell): ReactNode => {
    const shown = valueDisplay({ cell }, isTime, isMixed);
    return (
      <Figure name={isMixed ? `${name} ${profile.kinds.number ? 'number' : 'text'}` : name} title={shown.text}>
        <WithItsEnd {...shown} />
      </Figure>
    );
  };

  return (
    <>
      <section>
        <dl className="profile-facts">
          <Figure name="Distinct">{groupDigits(distinct)}</Figure>
          {extremes && extreme('Minimum', extremes.least)}
          {extremes && extreme('Maximum', extremes.greatest)}
          {isMixed &&
            kinds.map(([kind, count]) => (
              <Figure key={kind} name={KIND_NAMES[kind]}>
                {groupDigits(count)}
              </Figure>
            ))}
        </dl>
        <ul aria-label="Without a value">
          {valueRow({ cell: null }, nulls)}
          {valueRow({}, missing)}
        </ul>
      </section>
      {histogram && (
        <ProfileBars
          histogram={histogram}
          onChoose={(from, to) => onFilter({ column, test: 'within', scale: histogram.scale, from, to })}
        />
      )}
      {top.length > 0 && (
        <section>
          <h3 className="caption">
            Top values{' '}
            <span className="profile-aside">{distinct > 1 && top[0]?.count === 1 && 'No value repeats'}</span>
          </h3>
          <ul aria-label="Top values">{top.map(({ value, count }) => valueRow(value, count))}</ul>
          {others > 0 && (
            <p className="profile-value muted">
              <span className="truncate">{counted(distinct - top.length, 'other value')}</span>
              <span className="figures">{groupDigits(others)}</span>
              <span className="figures">{shareText(others, rows)}</span>
            </p>
          )}
        </section>
      )}
    </>
  );
}

/** Ids, paths and names that start alike would all be cut to the same text. */
function WithItsEnd(shown: Display): ReactNode {
  if (shown.text.length < LONG_VALUE || shown.omitted !== undefined) return <Value {...shown} />;
  return (
    <span className="value" data-kind={shown.kind}>
      <CutInMiddle text={shown.text} />
    </span>
  );
}

function Figure({ name, title, children }: { name: string; title?: string; children: ReactNode }): ReactNode {
  return (
    <div>
      <dt className="muted">{name}</dt>
      <dd className="truncate figures" title={title}>
        {children}
      </dd>
    </div>
  );
}
