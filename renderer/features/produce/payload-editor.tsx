import { Braces, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Side } from '../../../shared/decoding.ts';
import { SIDE_LABELS, type TopicPlace } from '../../../shared/produce.ts';
import { counted } from '../../../shared/wording.ts';
import { isJson } from '../../lib/is-json.ts';
import { Button } from '../../ui/button.tsx';
import { FormatSection } from './format-section.tsx';
import { type Format, isNullWhenBlank, isUntouched, type Original, type PayloadForm } from './forms.ts';
import { indentJson } from './indent-json.ts';
import { TextArea } from './text-area.tsx';

const PLACEHOLDERS: Partial<Record<Format['kind'], string>> = {
  text: 'Empty text, which is not null',
  hex: '00 ff 10',
  int32: 'A whole number',
  int64: 'A whole number',
  float: 'A number',
  double: 'A number',
  uuid: '123e4567-e89b-12d3-a456-426614174000',
  uuidBytes: '123e4567-e89b-12d3-a456-426614174000',
  connect: 'The payload, as JSON',
};

interface PayloadEditorProps {
  readonly side: Side;
  readonly place: TopicPlace;
  readonly form: PayloadForm;
  readonly original: Original | undefined;
  /** The topic's. */
  readonly usual: Format | undefined;
  readonly autoFocus?: boolean;
  readonly onChange: (form: PayloadForm) => void;
}

export function PayloadEditor({
  side,
  place,
  form,
  original,
  usual,
  autoFocus,
  onChange,
}: PayloadEditorProps): ReactNode {
  const { format, text } = form;
  const isIndented = text.trim().includes('\n');
  const aside = (example: string | undefined): ReactNode => (
    <span className="produce-aside muted">
      {format.kind === 'bytes' && <span>{counted(format.bytes.length, 'byte')}</span>}
      {example !== undefined && text === '' && (
        <Button variant="quiet" icon={Braces} onClick={() => onChange({ format, text: indentJson(example) })}>
          Fill in
        </Button>
      )}
      {format.kind === 'json' && /^\s*[[{]/.test(text) && (
        <Button
          variant="quiet"
          icon={Braces}
          title="JSON is sent as it is laid out here"
          disabled={!isJson(text)}
          onClick={() => onChange({ format, text: indentJson(text, isIndented ? '' : undefined) })}
        >
          {isIndented ? 'Compact' : 'Indent'}
        </Button>
      )}
      {isUntouched(form, original) && <span>Sent byte for byte</span>}
      {original && !isUntouched(form, original) && (
        <Button variant="quiet" icon={Undo2} onClick={() => onChange(original)}>
          Revert
        </Button>
      )}
    </span>
  );
  return (
    <FormatSection
      side={side}
      place={place}
      format={format}
      original={original?.format ?? usual}
      aside={aside}
      onChange={(chosen) => onChange({ format: chosen, text })}
    >
      {format.kind !== 'null' && format.kind !== 'bytes' && (
        <TextArea
          label={SIDE_LABELS[side]}
          data-side={side}
          autoFocus={autoFocus}
          placeholder={isNullWhenBlank(side, original) ? 'No key' : (PLACEHOLDERS[format.kind] ?? 'JSON')}
          text={text}
          onText={(typed) => onChange({ format, text: typed })}
        />
      )}
    </FormatSection>
  );
}
