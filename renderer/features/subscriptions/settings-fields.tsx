import type { ReactNode } from 'react';
import { ALL } from '../../../shared/events.ts';
import type { GroupSettings } from '../../../shared/subscription-groups.ts';
import { Choice } from '../../ui/choice.tsx';
import { Field } from '../../ui/field.tsx';
import { AMOUNTS, type Edits, placeText, type ReadEdits, SETTINGS } from './settings.ts';

const STRATEGIES = ['RoundRobin', 'DispatchToSingle', 'Pinned', 'PinnedByCorrelation'];

interface SettingsFieldsProps {
  readonly stream: string;
  readonly settings: GroupSettings;
  readonly edits: Edits;
  readonly problems: ReadEdits['problems'];
  readonly onChange: (edits: Edits) => void;
}

export function SettingsFields({ stream, settings, edits, problems, onChange }: SettingsFieldsProps): ReactNode {
  const edit = (change: Edits): void => onChange({ ...edits, ...change });
  const start = edits.startFrom ?? placeText(settings.startFrom);
  const startsAt = start === 'start' || start === 'end' ? start : 'place';
  const place = stream === ALL ? 'Position' : 'Revision';
  return (
    <>
      <div className="subscription-fields">
        <Choice
          label={SETTINGS.strategy.label}
          options={[...new Set([...STRATEGIES, settings.strategy])].map((name) => [name, name])}
          value={edits.strategy ?? settings.strategy}
          onChange={(strategy) => edit({ strategy })}
        />
        <Choice
          label={SETTINGS.startFrom.label}
          options={[
            ['end', 'The end: new events only'],
            ['start', 'The start'],
            ['place', `A ${place.toLowerCase()}`],
          ]}
          value={startsAt}
          onChange={(choice) => edit({ startFrom: choice === 'place' ? '' : choice })}
        />
        {startsAt === 'place' && (
          <Field
            label={place}
            help={problems.startFrom ?? SETTINGS.startFrom.help}
            aria-invalid={start !== '' && problems.startFrom !== undefined}
            value={start}
            onChange={({ target }) => edit({ startFrom: target.value })}
          />
        )}
      </div>
      <div className="subscription-fields">
        {AMOUNTS.map((name) => (
          <Field
            key={name}
            label={SETTINGS[name].label}
            help={problems[name] ?? SETTINGS[name].help}
            aria-invalid={problems[name] !== undefined}
            inputMode="numeric"
            value={edits[name] ?? String(settings[name])}
            onChange={({ target }) => edit({ [name]: target.value })}
          />
        ))}
      </div>
      <div className="subscription-fields">
        {(['resolveLinks', 'extraStatistics'] as const).map((name) => (
          <label key={name} className="subscription-flag" title={SETTINGS[name].help}>
            <input
              type="checkbox"
              checked={edits[name] ?? settings[name]}
              onChange={({ target }) => edit({ [name]: target.checked })}
            />
            {SETTINGS[name].label}
          </label>
        ))}
      </div>
    </>
  );
}
