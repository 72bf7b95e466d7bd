import type { ReactNode } from 'react';
import type { Note } from '../../../shared/calls/promote.ts';

const HEADINGS: readonly (readonly [Note['kind'], string])[] = [
  ['warning', 'Check first'],
  ['differs', 'What will differ'],
  ['changed', 'What was done'],
];

export function NoteList({ notes }: { notes: readonly Note[] }): ReactNode {
  return (
    <aside className="promote-notes" aria-label="Notes">
      {HEADINGS.filter(([kind]) => notes.some((note) => note.kind === kind)).map(([kind, heading]) => (
        <section key={kind} data-kind={kind}>
          <h3 className="caption">{heading}</h3>
          {notes
            .filter((note) => note.kind === kind)
            .map(({ text }) => (
              <p key={text} className="prose">
                {text}
              </p>
            ))}
        </section>
      ))}
    </aside>
  );
}
