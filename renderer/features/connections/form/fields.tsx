import { ChevronRight, FolderOpen, X } from 'lucide-react';
import { type ComponentProps, type ReactNode, useEffect, useLayoutEffect, useRef } from 'react';
import type { SecretName } from '../../../../shared/kafka-secrets.ts';
import { splitUrl } from '../../../../shared/url-credentials.ts';
import { IconButton } from '../../../ui/button.tsx';
import { Field } from '../../../ui/field.tsx';
import { Segments } from '../../../ui/segments.tsx';
import type { Draft } from './draft.ts';
import type { Form, Standing } from './use-form.ts';

type TextName = { [Name in keyof Draft]: string extends Draft[Name] ? Name : never }[keyof Draft];
type TextProps = Omit<ComponentProps<typeof Field>, 'form'> & { form: Form; name: TextName };

export const NOT_BLANK = '.*\\S.*';
export const MAX_LENGTH = 4000;

export function TextField({ form, name, ...field }: TextProps): ReactNode {
  return (
    <Field
      maxLength={MAX_LENGTH}
      pattern={field.required ? NOT_BLANK : undefined}
      value={form.draft[name]}
      onChange={(event) => form.change({ [name]: event.target.value })}
      {...field}
    />
  );
}

/** Moves a `user:password@` into the fields that are meant for them. */
export function UrlField({
  secret,
  asUser,
  ...field
}: TextProps & { secret: SecretName; asUser: (username: string) => Partial<Draft> }): ReactNode {
  const { form, name } = field;
  const split = (): void => {
    const { url, username, password } = splitUrl(form.draft[name].trim());
    if (username) form.change({ [name]: url, ...asUser(username) });
    if (username && password) form.setSecret(secret, password);
  };
  return <TextField {...field} onBlur={split} />;
}

const PLACEHOLDERS: Partial<Record<Standing, string>> = { saved: 'Saved', imported: 'From the config' };
const REASONS: Partial<Record<Standing, string>> = {
  moved: 'Enter it again: it was saved for other settings.',
  lost: 'Enter it again: Riffle no longer has it.',
};

/** Shown while the settings have a use for the secret. */
export function SecretField({ form, name, label }: { form: Form; name: SecretName; label: string }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const typed = form.secrets[name] ?? '';
  // React would copy a controlled value into an attribute, and so into the page's markup.
  useEffect(() => {
    if (input.current && input.current.value !== typed) input.current.value = typed;
  });
  const slot = form.slots.find((each) => each.name === name);
  if (!slot) return null;
  const standing = form.standing(slot);
  const held = PLACEHOLDERS[standing];
  return (
    <div className="field-with-button">
      <Field
        ref={input}
        type="password"
        autoComplete="off"
        label={label}
        placeholder={held ?? (slot.required ? undefined : 'If it has one')}
        help={REASONS[standing]}
        required={!held && (slot.required || standing === 'lost')}
        onChange={(event) => form.setSecret(name, event.target.value || undefined)}
      />
      {!slot.required && (held || standing === 'lost') && (
        <IconButton icon={X} label={`Forget the ${slot.noun}`} onClick={() => form.setSecret(name, '')} />
      )}
    </div>
  );
}

interface FileFieldProps {
  readonly label: string;
  readonly placeholder: string;
  readonly path: string;
  readonly onChange: (path: string) => void;
}

export function FileField({ label, placeholder, path, onChange }: FileFieldProps): ReactNode {
  const choose = async (): Promise<void> => {
    const reply = await window.riffle.call('connection.chooseFile', { title: label });
    if (reply.ok && reply.value !== undefined) onChange(reply.value);
  };
  return (
    <div className="field-with-button">
      <Field
        label={label}
        placeholder={placeholder}
        title={path}
        maxLength={MAX_LENGTH}
        value={path}
        onChange={(event) => onChange(event.target.value)}
      />
      <IconButton icon={FolderOpen} label={`Choose a file for ${label}`} onClick={choose} />
    </div>
  );
}

interface SegmentsFieldProps<Value extends string> {
  readonly label: string;
  readonly names: Readonly<Record<Value, string>>;
  readonly value: Value;
  readonly onChange: (value: Value) => void;
}

export function SegmentsField<Value extends string>({
  label,
  names,
  value,
  onChange,
}: SegmentsFieldProps<Value>): ReactNode {
  const values = Object.keys(names) as Value[];
  return (
    <div className="form-choice">
      <span>{label}</span>
      <Segments
        label={label}
        options={values.map((each) => names[each])}
        value={names[value]}
        onChange={(name) => onChange(values.find((each) => names[each] === name) ?? value)}
      />
    </div>
  );
}

/** Opens by itself when it gains settings, and to show a field that is in error. */
export function Section({
  title,
  summary,
  children,
}: {
  title: string;
  summary: string;
  children: ReactNode;
}): ReactNode {
  const details = useRef<HTMLDetailsElement>(null);
  const reveal = (): void => details.current?.setAttribute('open', '');
  const filled = summary !== '';
  useLayoutEffect(() => {
    if (filled) details.current?.setAttribute('open', '');
  }, [filled]);
  return (
    <details ref={details} className="form-section" onInvalidCapture={reveal}>
      <summary>
        <ChevronRight />
        {title}
        <span className="fill truncate muted">{summary || 'None'}</span>
      </summary>
      <fieldset className="form" aria-label={title}>
        {children}
      </fieldset>
    </details>
  );
}
