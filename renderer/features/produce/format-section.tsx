import { type ReactNode, useState } from 'react';
import type { Side } from '../../../shared/decoding.ts';
import type { ErrorInfo } from '../../../shared/errors.ts';
import { SIDE_LABELS, type TopicPlace } from '../../../shared/produce.ts';
import { useReply } from '../../lib/use-reply.ts';
import { Banner } from '../../ui/banner.tsx';
import { FormatPicker } from './format-picker.tsx';
import { type Format, TYPING } from './forms.ts';
import { TextArea } from './text-area.tsx';

interface FormatSectionProps {
  readonly side: Side;
  readonly place: TopicPlace;
  readonly format: Format;
  readonly original?: Format;
  readonly unsetName?: string;
  readonly onChange: (format: Format) => void;
  /** What stands beside the format, given JSON that fits its schema. */
  readonly aside?: (example: string | undefined) => ReactNode;
  readonly children?: ReactNode;
}

/** The choice of how a key or a value is written, with all that its format needs. */
export function FormatSection({ aside, children, ...props }: FormatSectionProps): ReactNode {
  const { side, place, format, onChange } = props;
  const { connectionId } = place;
  const [pickError, setPickError] = useState<ErrorInfo>();
  const hasSchema = format.kind === 'file' || (format.kind === 'registry' && format.subject !== '');
  const outline = useReply('produce.outline', hasSchema ? { connectionId, encoding: format } : undefined, TYPING);
  const { messages, example } = outline?.ok ? outline.value : {};
  const error = pickError ?? (outline?.ok === false ? outline.error : undefined);

  const label = SIDE_LABELS[side];
  const change = (chosen: Format): void => {
    setPickError(undefined);
    onChange(chosen);
  };
  return (
    <section className="produce-part" aria-label={label}>
      <div className="produce-part-head">
        <h3>{label}</h3>
        <FormatPicker {...props} messages={messages} onChange={change} onError={setPickError} />
        {aside?.(example)}
      </div>
      {error && <Banner tone="error" message={error.message} hint={error.hint} />}
      {format.kind === 'connect' && (
        <TextArea
          label={`${label} schema`}
          rows={2}
          placeholder='The envelope&apos;s schema: {"type":"struct","fields":[…]}'
          text={format.schema}
          onText={(schema) => onChange({ kind: 'connect', schema })}
        />
      )}
      {children}
    </section>
  );
}
