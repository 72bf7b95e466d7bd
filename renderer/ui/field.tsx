import { type ComponentProps, type ReactNode, useId } from 'react';

export function Field({
  label,
  help,
  ...input
}: ComponentProps<'input'> & { label: string; help?: string }): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input id={id} className="input" spellCheck={false} aria-describedby={help && `${id}-help`} {...input} />
      {help && <p id={`${id}-help`}>{help}</p>}
    </div>
  );
}
