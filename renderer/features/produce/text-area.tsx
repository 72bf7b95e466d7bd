import type { ComponentProps, ReactNode } from 'react';
import { applyEdit, asShown } from './line-breaks.ts';

interface TextAreaProps extends ComponentProps<'textarea'> {
  readonly label: string;
  readonly text: string;
  readonly onText: (text: string) => void;
}

/** Edits text without changing its line breaks. */
export function TextArea({ label, text, onText, ...rest }: TextAreaProps): ReactNode {
  return (
    <textarea
      className="input payload-text"
      aria-label={label}
      spellCheck={false}
      value={asShown(text)}
      onChange={({ target }) => onText(applyEdit(text, target.value))}
      {...rest}
    />
  );
}
