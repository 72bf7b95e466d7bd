import { type ReactNode, useId } from 'react';
import './radios.css';

export interface RadioOption<Value extends string> {
  readonly value: Value;
  readonly name: string;
  readonly detail?: string;
  readonly disabled?: boolean;
}

interface RadiosProps<Value extends string> {
  readonly label: string;
  readonly options: readonly RadioOption<Value>[];
  readonly value: Value;
  readonly onChange: (value: Value) => void;
}

export function Radios<Value extends string>({ label, options, value, onChange }: RadiosProps<Value>): ReactNode {
  const id = useId();
  return (
    <fieldset className="radios">
      <legend>{label}</legend>
      {options.map((option) => (
        <label key={option.value}>
          <input
            type="radio"
            name={id}
            aria-label={option.name}
            aria-describedby={`${id}-${option.value}`}
            checked={option.value === value}
            disabled={option.disabled}
            onChange={() => onChange(option.value)}
          />
          <span>{option.name}</span>
          <span id={`${id}-${option.value}`} className="muted figures">
            {option.detail}
          </span>
        </label>
      ))}
    </fieldset>
  );
}
