import { CopyPlus, RefreshCw, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DraftFault, EventDraft } from '../../../shared/calls/append.ts';
import { IconButton } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { withNewIds } from './drafts.ts';
import { PartEditor } from './part-editor.tsx';

interface EventEditorProps {
  readonly number: number;
  readonly isOnly: boolean;
  readonly autoFocus: boolean;
  readonly event: EventDraft;
  readonly faults: readonly DraftFault[];
  /** Is given what takes the event's place in the batch. */
  readonly onReplace: (events: readonly EventDraft[]) => void;
}

export function EventEditor({ number, isOnly, autoFocus, event, faults, onReplace }: EventEditorProps): ReactNode {
  const faultIn = (field: keyof EventDraft): DraftFault | undefined => faults.find((fault) => fault.field === field);
  const change = (changed: Partial<EventDraft>): void => onReplace([{ ...event, ...changed }]);
  return (
    <fieldset className="append-event" aria-label={`Event ${number}`}>
      {!isOnly && <legend className="caption">Event {number}</legend>}
      <div className="append-event-head">
        <Field
          label="Type"
          placeholder="OrderPlaced"
          autoFocus={autoFocus}
          value={event.type}
          aria-invalid={faultIn('type') !== undefined}
          help={faultIn('type')?.message}
          onChange={({ target }) => change({ type: target.value })}
        />
        <Field
          label="Id"
          className="input payload-text"
          value={event.id}
          aria-invalid={faultIn('id') !== undefined}
          help={faultIn('id')?.message}
          onChange={({ target }) => change({ id: target.value })}
        />
        <IconButton icon={RefreshCw} label="New id" onClick={() => onReplace(withNewIds([event]))} />
        <IconButton
          icon={CopyPlus}
          label="Duplicate event"
          onClick={() => onReplace([event, ...withNewIds([event])])}
        />
        <IconButton icon={Trash2} label="Remove event" disabled={isOnly} onClick={() => onReplace([])} />
      </div>
      <PartEditor label="Data" part={event.data} fault={faultIn('data')} onChange={(data) => change({ data })} />
      <PartEditor
        label="Metadata"
        part={event.metadata}
        fault={faultIn('metadata')}
        onChange={(metadata) => change({ metadata })}
      />
    </fieldset>
  );
}
