import type { ReactNode } from 'react';
import type { DateOrder, DecimalMark, FileFormat } from '../../../shared/file-choices.ts';
import type { FileAmbiguity, FilePreview, FileSource } from '../../../shared/files.ts';
import { Button } from '../../ui/button.tsx';
import { Choice } from '../../ui/choice.tsx';
import { Field } from '../../ui/field.tsx';
import { SettingChoice } from './setting-choice.tsx';

const FORMATS: Record<FileFormat, string> = {
  csv: 'CSV',
  tsv: 'TSV',
  ndjson: 'NDJSON',
  json: 'JSON',
  changes: 'Feldera changes',
  parquet: 'Parquet',
};
const ENCODINGS: Record<string, string> = {
  'utf-8': 'UTF-8',
  'utf-16le': 'UTF-16LE',
  'utf-16be': 'UTF-16BE',
  'windows-1252': 'Windows-1252',
  'windows-1250': 'Windows-1250',
  'windows-1251': 'Windows-1251',
  macintosh: 'Mac Roman',
  shift_jis: 'Shift JIS',
  gb18030: 'GB 18030',
  big5: 'Big5',
  'euc-kr': 'EUC-KR',
};
const DELIMITERS: Record<string, string> = {
  ',': 'Comma',
  ', ': 'Comma and space',
  ';': 'Semicolon',
  '\t': 'Tab',
  '|': 'Bar',
  ' ': 'Space',
};
const DECIMAL_MARKS: Record<DecimalMark, string> = { '.': 'Point (1.5)', ',': 'Comma (1,5)' };
const DATE_ORDERS: Record<DateOrder, string> = { dmy: 'Day first', mdy: 'Month first', ymd: 'Year first' };

interface FileSettingsProps {
  readonly file: FileSource;
  readonly preview: FilePreview | undefined;
  readonly onChange: (change: Partial<FileSource>) => void;
  /** Without the name and key that it has as a topic. */
  readonly onlyReading?: boolean;
}

function Question({ setting, file, preview, onChange }: FileSettingsProps & Pick<FileAmbiguity, 'setting'>): ReactNode {
  const ambiguity = preview?.ambiguities.find((each) => each.setting === setting);
  if (!ambiguity || file[setting] !== undefined) return null;
  return (
    <div className="file-question" role="status">
      <p className="prose">{ambiguity.message}</p>
      <div className="actions">
        {ambiguity.choices.map(({ value, reading }) => (
          <Button key={value} onClick={() => onChange({ [setting]: value })}>
            {reading}
          </Button>
        ))}
      </div>
    </div>
  );
}

export function FileSettings(props: FileSettingsProps): ReactNode {
  const { file, preview, onChange, onlyReading } = props;
  const inferred = preview?.inferred;
  const format = file.format ?? inferred?.format;
  const isDelimited = format === undefined || format === 'csv' || format === 'tsv';
  // The columns will be others.
  const recut = (change: Partial<FileSource>): void =>
    onChange({ ...change, columnTypes: undefined, keyColumn: undefined });
  const keys = new Set([
    ...(preview?.columns.map(({ name }) => name) ?? []),
    ...(file.keyColumn ? [file.keyColumn] : []),
  ]);
  return (
    <div className="file-settings">
      {!onlyReading && (
        <Field
          label="Name"
          required
          pattern=".*\S.*"
          maxLength={200}
          value={file.name}
          onChange={({ target }) => onChange({ name: target.value })}
        />
      )}
      <SettingChoice
        label="Format"
        names={FORMATS}
        chosen={file.format}
        inferred={inferred?.format}
        onChange={(chosen) => recut({ format: chosen, delimiter: undefined, headerRow: undefined })}
      />
      {format !== 'parquet' && (
        <SettingChoice
          label="Encoding"
          names={ENCODINGS}
          chosen={file.encoding}
          inferred={inferred?.encoding}
          onChange={(encoding) => recut({ encoding })}
        />
      )}
      {isDelimited && (
        <>
          <SettingChoice
            label="Delimiter"
            names={DELIMITERS}
            chosen={file.delimiter}
            inferred={inferred?.delimiter}
            onChange={(delimiter) => recut({ delimiter })}
          />
          <Field
            label="Header row"
            title="The line that names the columns, or 0 where none does"
            type="number"
            min={0}
            placeholder={inferred?.headerRow === undefined ? 'Auto' : `Auto: ${inferred.headerRow || 'none'}`}
            value={file.headerRow ?? ''}
            onChange={({ target }) =>
              recut({ headerRow: /^\d{1,9}$/.test(target.value) ? Number(target.value) : undefined })
            }
          />
        </>
      )}
      {(isDelimited || file.columnTypes) && (
        <>
          <SettingChoice
            label="Decimal mark"
            names={DECIMAL_MARKS}
            chosen={file.decimalMark}
            inferred={inferred?.decimalMark}
            onChange={(decimalMark) => onChange({ decimalMark })}
          />
          <Question setting="decimalMark" {...props} />
          <SettingChoice
            label="Date order"
            names={DATE_ORDERS}
            chosen={file.dateOrder}
            inferred={inferred?.dateOrder}
            onChange={(dateOrder) => onChange({ dateOrder })}
          />
          <Question setting="dateOrder" {...props} />
          <Field
            label="Null text"
            title="A cell that stands for no value. An empty one always does"
            placeholder="Such as N/A"
            value={file.nullText ?? ''}
            onChange={({ target }) => onChange({ nullText: target.value || undefined })}
          />
        </>
      )}
      {!onlyReading && (
        <Choice
          label="Key column"
          options={[['', 'None'], ...[...keys].map((name) => [name, name] as const)]}
          value={file.keyColumn ?? ''}
          onChange={(name) => onChange({ keyColumn: name || undefined })}
        />
      )}
    </div>
  );
}
