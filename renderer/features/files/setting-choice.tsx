import type { ReactNode } from 'react';
import { Choice } from '../../ui/choice.tsx';

interface SettingChoiceProps<Value extends string> {
  readonly label: string;
  readonly bare?: boolean;
  readonly names: Readonly<Record<Value, string>>;
  readonly chosen: Value | undefined;
  /** What the file is being read with. */
  readonly inferred: string | undefined;
  readonly onChange: (value: Value | undefined) => void;
}

/** A setting that is taken from the file until the user chooses. */
export function SettingChoice<Value extends string>(props: SettingChoiceProps<Value>): ReactNode {
  const { label, bare, chosen, inferred, onChange } = props;
  const names = new Map(Object.entries<string>(props.names) as [Value, string][]);
  if (chosen !== undefined && !names.has(chosen)) names.set(chosen, chosen);
  const automatic = chosen === undefined && inferred ? `Auto: ${names.get(inferred as Value) ?? inferred}` : 'Auto';
  return (
    <Choice<Value | ''>
      label={label}
      bare={bare}
      options={[['', automatic], ...names]}
      value={chosen ?? ''}
      onChange={(value) => onChange(value || undefined)}
    />
  );
}
