import './values.css';
import type { ReactNode } from 'react';
import { plural } from '../../lib/format.ts';
import type { Display } from './display.ts';

export function Value({ kind, text, omitted }: Display): ReactNode {
  return (
    <span className="value" data-kind={kind}>
      {text}
      {omitted !== undefined && <span className="value-omitted">… {plural(omitted, 'more character')}</span>}
    </span>
  );
}
