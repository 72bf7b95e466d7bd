import './values.css';
import type { ReactNode } from 'react';
import { counted } from '../../../shared/wording.ts';
import type { Display } from './display.ts';

export function Value({ kind, text, omitted }: Display): ReactNode {
  return (
    <span className="value" data-kind={kind}>
      {text}
      {omitted !== undefined && <span className="value-omitted">… {counted(omitted, 'more character')}</span>}
    </span>
  );
}
