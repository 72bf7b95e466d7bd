import type { ComponentProps, KeyboardEvent, ReactNode } from 'react';
import type { ResetTarget } from '../../../shared/admin.ts';
import { parseTime, TIME_INPUT, timeZone } from '../../lib/format.ts';
import { Segments } from '../../ui/segments.tsx';

const KINDS = ['Earliest', 'Latest', 'Time', 'Offset', 'Shift'] as const;
type Kind = (typeof KINDS)[number];

export interface TargetDraft {
  readonly kind: Kind;
  readonly text: string;
}

const HELP: Record<Kind, string> = {
  Earliest: 'Read again all that is retained.',
  Latest: 'Skip all that is there now.',
  Time: 'The first record at or after it',
  Offset: 'The same whole number in each partition.',
  Shift: 'A whole number of offsets; negative goes back.',
};

const INPUTS: Partial<Record<Kind, ComponentProps<'input'>>> = {
  Time: TIME_INPUT,
  Offset: { placeholder: '1200' },
  Shift: { placeholder: '-100' },
};

/** `undefined` while what is typed is not yet a target. */
export function toTarget({ kind, text }: TargetDraft): ResetTarget | undefined {
  const typed = text.trim();
  switch (kind) {
    case 'Earliest':
      return { kind: 'earliest' };
    case 'Latest':
      return { kind: 'latest' };
    case 'Time':
      return parseTime(typed) >= 0 ? { kind: 'time', time: parseTime(typed) } : undefined;
    case 'Offset':
      return /^\d{1,19}$/.test(typed) ? { kind: 'offset', offset: typed } : undefined;
    case 'Shift':
      return /^[+-]?\d{1,19}$/.test(typed) ? { kind: 'shift', by: typed } : undefined;
  }
}

/** Whoever presses Enter in a field expects a preview, and must not get the reset. */
export function ignoreEnter(event: KeyboardEvent): void {
  if (event.key === 'Enter') event.preventDefault();
}

export function TargetFields({
  draft,
  onChange,
}: {
  draft: TargetDraft;
  onChange: (draft: TargetDraft) => void;
}): ReactNode {
  const { kind, text } = draft;
  return (
    <div className="actions reset-target">
      <Segments
        label="Reset to"
        options={KINDS}
        value={kind}
        onChange={(next) => onChange({ kind: next, text: next === kind ? text : '' })}
      />
      {INPUTS[kind] && (
        <input
          key={kind}
          className="input"
          aria-label={kind}
          onKeyDown={ignoreEnter}
          aria-invalid={text !== '' && !toTarget(draft)}
          {...INPUTS[kind]}
          value={text}
          onChange={(event) => onChange({ kind, text: event.target.value })}
        />
      )}
      <span className="muted truncate">{kind === 'Time' ? `${HELP.Time}, in ${timeZone()}.` : HELP[kind]}</span>
    </div>
  );
}
