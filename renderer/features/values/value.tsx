import './values.css';
import type { ReactNode } from 'react';
import { counted } from '../../../shared/wording.ts';
import type { Display } from './display.ts';

export function Value({ kind, text, omitted, shortened, mark }: Display): ReactNode {
  return (
    <span className="value" data-kind={kind}>
      {shortened && (
        <span className="flag" title="Only its start is shown. The inspector, copy and export have it whole.">
          shortened
        </span>
      )}
      {mark && !['missing', 'null', 'empty', 'tombstone'].includes(kind) ? <Marked text={text} mark={mark} /> : text}
      {omitted !== undefined && <span className="value-omitted">… {counted(omitted, 'more character')}</span>}
    </span>
  );
}

/** `mark` captures all that it matches, so every second piece is a match. */
export function Marked({ text, mark }: { text: string; mark: RegExp }): ReactNode {
  return [...text.split(mark).entries()].map(([at, piece]) => (at % 2 ? <mark key={at}>{piece}</mark> : piece));
}
