import { ArrowUp, Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { HeaderDraft } from '../../../shared/produce.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Choice } from '../../ui/choice.tsx';
import { TextArea } from './text-area.tsx';

const FORMATS = [
  ['text', 'Text'],
  ['hex', 'Hex'],
  ['null', 'Null'],
] as const;

interface HeadersEditorProps {
  readonly headers: readonly HeaderDraft[];
  readonly onChange: (headers: HeaderDraft[]) => void;
}

export function HeadersEditor({ headers, onChange }: HeadersEditorProps): ReactNode {
  return (
    <section className="produce-part" aria-label="Headers">
      <div className="produce-part-head">
        <h3>Headers</h3>
        <Button
          variant="quiet"
          icon={Plus}
          onClick={() => onChange([...headers, { name: '', format: 'text', text: '' }])}
        >
          Add header
        </Button>
      </div>
      {headers.map((header, index) => {
        const label = `Header ${index + 1}`;
        const change = (part: Partial<HeaderDraft>): void => onChange(headers.with(index, { ...header, ...part }));
        const others = headers.toSpliced(index, 1);
        return (
          <div key={label} className="produce-header">
            <input
              className="input payload-text"
              aria-label={`${label} name`}
              placeholder="Name"
              spellCheck={false}
              // biome-ignore lint/a11y/noAutofocus: the user has just added this row
              autoFocus={header.name === ''}
              value={header.name}
              onChange={({ target }) => change({ name: target.value })}
            />
            <Choice
              bare
              label={`${label} format`}
              options={FORMATS}
              value={header.format}
              onChange={(format) => change({ format })}
            />
            <TextArea
              label={`${label} value`}
              disabled={header.format === 'null'}
              text={header.format === 'null' ? '' : header.text}
              onText={(text) => change({ text })}
            />
            <IconButton
              icon={ArrowUp}
              label={`Move header ${index + 1} up`}
              disabled={index === 0}
              onClick={() => onChange(others.toSpliced(index - 1, 0, header))}
            />
            <IconButton icon={X} label={`Remove header ${index + 1}`} onClick={() => onChange(others)} />
          </div>
        );
      })}
    </section>
  );
}
