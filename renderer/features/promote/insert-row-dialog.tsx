import { Ban } from 'lucide-react';
import { type ChangeEvent, type ReactNode, useId, useState } from 'react';
import type { RowDraft } from '../../../shared/calls/promote.ts';
import type { ServerSource } from '../../../shared/ksqldb.ts';
import { type SqlType, typeName } from '../../../shared/types.ts';
import { useReply } from '../../lib/use-reply.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Modal } from '../../ui/modal.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { FieldError, StatementForm } from './statement-form.tsx';

type FieldDraft = RowDraft['fields'][number];

const EXAMPLES: Partial<Record<SqlType['kind'], string>> = {
  BOOLEAN: 'true or false',
  BYTES: '0xCAFE, or base64',
  DATE: '2025-01-31',
  TIME: '09:30:00',
  TIMESTAMP: '2025-01-31T09:30:00Z',
  ARRAY: 'a JSON array',
  MAP: 'a JSON object',
  STRUCT: 'a JSON object',
};

interface InsertRowProps {
  readonly connectionId: string;
  readonly source: ServerSource;
  readonly onClose: () => void;
}

export function InsertRowDialog({ connectionId, source, onClose }: InsertRowProps): ReactNode {
  const { name, kind, topic, windowType } = source;
  const [fields, setFields] = useState(() =>
    source.fields.flatMap(({ name, type, role }): FieldDraft[] =>
      role === 'header' ? [] : [{ name, type, isKey: role === 'key', text: null }],
    ),
  );
  const [inserted, setInserted] = useState<FieldDraft[]>();
  const reply = useReply('promote.insertStatement', windowType ? undefined : { name, kind, fields });
  const headers = source.fields.filter(({ role }) => role === 'header').map((field) => field.name);
  return (
    <Modal
      wide={!windowType}
      title={`Insert a row into ${name}`}
      description={`The server writes one record to the topic ${topic}.`}
      onClose={onClose}
    >
      {windowType ? (
        <EmptyState
          icon={Ban}
          title={`The keys of ${name} carry windows, which INSERT cannot give.`}
          hint="Insert into the stream that its query reads."
        />
      ) : (
        <StatementForm
          connectionId={connectionId}
          action="Insert"
          reply={reply}
          isDone={inserted === fields}
          onWritten={() => setInserted(fields)}
          onCancel={onClose}
        >
          {(errors) => (
            <>
              <div className="row-fields">
                {fields.map((field, index) => (
                  <RowField
                    key={field.name}
                    field={field}
                    error={errors[index]}
                    onText={(text) => setFields(fields.with(index, { ...field, text }))}
                  />
                ))}
              </div>
              {headers.length > 0 && (
                <p className="muted">INSERT cannot write headers, so it leaves out {headers.join(', ')}.</p>
              )}
              {inserted === fields && (
                <Banner tone="good" message="The row is inserted." hint="Change a field to insert another." />
              )}
            </>
          )}
        </StatementForm>
      )}
    </Modal>
  );
}

interface RowFieldProps {
  readonly field: FieldDraft;
  readonly error: string | undefined;
  readonly onText: (text: string | null) => void;
}

function RowField({ field: { name, type, isKey, text }, error, onText }: RowFieldProps): ReactNode {
  const id = useId();
  const example = EXAMPLES[type.kind];
  const canBeEmpty = type.kind === 'STRING' || type.kind === 'BYTES';
  const control = {
    id,
    className: 'input',
    spellCheck: false,
    value: text ?? '',
    placeholder: text !== null ? 'empty' : example ? `NULL, or ${example}` : 'NULL',
    'aria-invalid': error !== undefined,
    'aria-describedby': error && `${id}-error`,
    onChange: ({ target: { value } }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
      onText(value === '' && !canBeEmpty ? null : value),
  };
  // An input would drop the line breaks of pasted text.
  const isLong = ['STRING', 'ARRAY', 'MAP', 'STRUCT'].includes(type.kind);
  return (
    <>
      <label htmlFor={id} className="truncate" title={name}>
        {name}
      </label>
      <span className="muted truncate" title={typeName(type)}>
        {typeName(type)} {isKey && 'KEY'}
      </span>
      {isLong ? <textarea rows={1} {...control} /> : <input {...control} />}
      <Button
        variant="quiet"
        aria-label={`${name} is NULL`}
        aria-pressed={text === null}
        onClick={() => onText(text === null && canBeEmpty ? '' : null)}
      >
        NULL
      </Button>
      <FieldError id={`${id}-error`} error={error} />
    </>
  );
}
