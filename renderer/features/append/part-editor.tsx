import { type ReactNode, useId } from 'react';
import type { DraftFault, PartDraft } from '../../../shared/calls/append.ts';
import { Choice } from '../../ui/choice.tsx';
import { asShown } from '../produce/line-breaks.ts';
import { TextArea } from '../produce/text-area.tsx';

const FORMATS = [
  ['json', 'JSON'],
  ['text', 'Text'],
  ['hex', 'Binary, as hex'],
] as const;

interface PartEditorProps {
  readonly label: 'Data' | 'Metadata';
  readonly part: PartDraft;
  readonly fault: DraftFault | undefined;
  readonly onChange: (part: PartDraft) => void;
}

export function PartEditor({ label, part, fault, onChange }: PartEditorProps): ReactNode {
  const { format, text } = part;
  const faultId = useId();
  const example = { json: '{ "total": 12.50 }', text: 'Empty', hex: '00 ff 10' }[format];
  return (
    <section className="produce-part">
      <div className="produce-part-head">
        <h3>{label}</h3>
        <Choice
          bare
          label={`${label} format`}
          options={FORMATS}
          value={format}
          onChange={(chosen) => onChange({ format: chosen, text })}
        />
        <span id={faultId} className="append-fault truncate" title={fault?.message}>
          {fault?.message}
        </span>
      </div>
      <div className="append-text" data-part={label}>
        {fault?.span && <FaultMark text={text} at={fault.span.start} />}
        <TextArea
          label={label}
          placeholder={label === 'Metadata' ? 'None' : example}
          aria-invalid={fault !== undefined}
          aria-describedby={faultId}
          text={text}
          onText={(typed) => onChange({ format, text: typed })}
        />
      </div>
    </section>
  );
}

/** An unseen copy of the text lies over the text area, and wraps as it does. */
function FaultMark({ text, at }: { text: string; at: number }): ReactNode {
  const [character = ''] = text.slice(at, at + 2);
  return (
    <div className="append-marks" aria-hidden>
      {asShown(text.slice(0, at))}
      <mark>{character.trim() || ' '}</mark>
      {asShown(text.slice(at + character.length))}
    </div>
  );
}
