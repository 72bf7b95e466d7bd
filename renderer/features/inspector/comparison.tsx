import { type ReactNode, useMemo } from 'react';
import { counted, groupDigits } from '../../../shared/wording.ts';
import { Value } from '../values/value.tsx';
import { compareSubjects } from './differences.ts';
import { Section } from './section.tsx';
import type { Subject } from './subject.ts';

const LISTED = 300;

export function Comparison({ pinned, selected }: { pinned: Subject; selected: Subject }): ReactNode {
  const parts = useMemo(() => compareSubjects(pinned, selected, LISTED), [pinned, selected]);
  return (
    <>
      <div className="difference legend-of-sides prose">
        <del>{pinned.name}</del>
        <ins>{selected.name}</ins>
      </div>
      {parts.map(({ title, differences, more, remark }) => (
        <Section
          key={title}
          title={title}
          detail={
            differences.length > 0
              ? `${more ? 'More than ' : ''}${counted(differences.length, 'difference')}`
              : undefined
          }
        >
          {differences.length === 0 && <p className="inspector-note">{remark ?? 'The same.'}</p>}
          <ul>
            {[...differences.entries()].map(([index, { path, before, after }]) => (
              <li key={index} className="difference prose">
                <span className="muted">{path}</span>
                <del>
                  <Value {...before} />
                </del>
                <ins>
                  <Value {...after} />
                </ins>
              </li>
            ))}
          </ul>
          {more && <p className="inspector-note">The first {groupDigits(LISTED)} are listed.</p>}
        </Section>
      ))}
    </>
  );
}
