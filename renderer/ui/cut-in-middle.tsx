import './cut-in-middle.css';
import type { ReactNode } from 'react';

const TAIL_LENGTH = 8;
/** Other scripts may join their letters or run from right to left, and so cannot be set in two pieces. */
const PLAIN = /^[ -~]*$/;
const LONG_NAME = /^[\w.-]{20,}$/;

/** Long names mostly differ at their ends. The last `tail` characters stay in view, and what is before them gives way. */
export function CutInMiddle({ text, tail = TAIL_LENGTH }: { text: string; tail?: number }): ReactNode {
  const cut = PLAIN.test(text.slice(-tail)) ? -tail : text.length;
  return (
    <span className="cut-in-middle">
      <span className="truncate">{text.slice(0, cut)}</span>
      {text.slice(cut)}
    </span>
  );
}

/** A name in the sidebar. */
export function ItemName({ name }: { name: string }): ReactNode {
  return LONG_NAME.test(name) ? <CutInMiddle text={name} /> : <span className="truncate">{name}</span>;
}
