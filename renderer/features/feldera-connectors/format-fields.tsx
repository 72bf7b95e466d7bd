import type { ReactNode } from 'react';
import { Choice } from '../../ui/choice.tsx';
import { type FieldsProps, formatOf } from './draft.ts';

const FORMATS = [
  ['json', 'JSON'],
  ['csv', 'CSV'],
] as const;
const UPDATES = [
  ['raw', 'Raw rows'],
  ['insert_delete', 'Insert/delete'],
] as const;
const LAYOUTS = [
  ['lines', 'One per line'],
  ['array', 'In arrays'],
] as const;
const DELIMITERS = [
  [',', 'Comma'],
  [';', 'Semicolon'],
  ['\t', 'Tab'],
  ['|', 'Bar'],
] as const;
const FIRST_LINES = [
  ['row', 'A row'],
  ['header', 'A header'],
] as const;

export function FormatFields({ draft, change }: FieldsProps): ReactNode {
  const format = formatOf(draft);
  return (
    <div className="connector-row">
      <Choice label="Format" options={FORMATS} value={format.name} onChange={(name) => change({ format: name })} />
      {format.name === 'json' && (
        <>
          <Choice
            label="Records"
            options={UPDATES.filter(([updates]) => updates !== 'raw' || draft.kind !== 'kafka_output')}
            value={format.updates}
            onChange={(updates) => change({ updates })}
          />
          <Choice
            label="Layout"
            options={LAYOUTS}
            value={format.array ? 'array' : 'lines'}
            onChange={(layout) => change({ array: layout === 'array' })}
          />
        </>
      )}
      {format.name === 'csv' && (
        <Choice<string>
          label="Delimiter"
          options={DELIMITERS}
          value={format.delimiter}
          onChange={(delimiter) => change({ delimiter })}
        />
      )}
      {format.name === 'csv' && draft.kind === 'url_input' && (
        <Choice
          label="First line"
          options={FIRST_LINES}
          value={format.headers ? 'header' : 'row'}
          onChange={(line) => change({ headers: line === 'header' })}
        />
      )}
    </div>
  );
}
