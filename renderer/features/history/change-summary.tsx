import { memo, type ReactNode } from 'react';
import type { Version } from '../../../shared/calls/history.ts';
import { compareSubjects } from '../inspector/differences.ts';
import { recordSubject } from '../inspector/subject.ts';
import { type Display, TOMBSTONE, withSymbols } from '../values/display.ts';
import { Value } from '../values/value.tsx';

const LISTED = 8;
/** Every event has its own, so they would only push its data out of sight. */
const ALWAYS_DIFFERENT = ['ROWREVISION', 'ROWEVENTID'];

interface ChangeSummaryProps {
  /** Absent for the first. */
  readonly before: Version | undefined;
  readonly version: Version;
}

function OneLine(shown: Display): ReactNode {
  return <Value {...shown} text={withSymbols(shown.text)} />;
}

function Summary({ before, version }: ChangeSummaryProps): ReactNode {
  const note = (text: string): ReactNode => <span className="muted">{text}</span>;
  if (version.tombstone) return <Value {...TOMBSTONE} />;
  if (!before) return note('First version');
  if (before.tombstone) return note('Written again');
  if (!before.record || !version.record) return note('Large: select it to compare');
  const parts = compareSubjects(recordSubject('', before.record), recordSubject('', version.record), LISTED);
  const [value, ...others] = parts.filter(({ title }) => title !== 'Record');
  const changes = value?.differences.filter(({ path }) => !ALWAYS_DIFFERENT.includes(path)) ?? [];
  if (changes.length === 0) {
    const changed = others.find(({ differences }) => differences.length > 0);
    return note(changed ? `Same value, other ${changed.title.toLowerCase()}` : 'Same value');
  }
  return [...changes.entries()].map(([index, { path, before: was, after }]) => (
    <span key={index} className="version-change">
      {note(path)} <OneLine {...was} /> {note('→')} <OneLine {...after} />{' '}
    </span>
  ));
}

/** What changed in a version, on one line. */
export const ChangeSummary = memo(Summary);
