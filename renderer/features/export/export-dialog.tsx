import { type ReactNode, type SubmitEvent, useState } from 'react';
import type { FileFormat } from '../../../shared/calls/export.ts';
import { Button } from '../../ui/button.tsx';
import { Choice } from '../../ui/choice.tsx';
import { Modal } from '../../ui/modal.tsx';
import { type RadioOption, Radios } from '../../ui/radios.tsx';
import { type ExportChoices, useExportChoices } from './choices.ts';
import { IncompleteBanner } from './incomplete-banner.tsx';
import './export.css';

const FORMATS: readonly RadioOption<FileFormat['kind']>[] = [
  { value: 'csv', name: 'CSV', detail: 'By RFC 4180, for any program' },
  { value: 'excel', name: 'Excel CSV', detail: 'Keeps long ids and leading zeros' },
  { value: 'ndjson', name: 'NDJSON', detail: 'One JSON object on each line' },
  { value: 'parquet', name: 'Parquet', detail: 'Typed columns, compressed' },
];

const SEPARATORS = [
  [',', 'Comma'],
  [';', 'Semicolon'],
  ['\t', 'Tab'],
  ['|', 'Vertical bar'],
] as const;

const EXCEL_SEPARATORS = [
  [',', 'Comma, with 1234.5'],
  [';', 'Semicolon, with 1234,5'],
] as const;

const TIMES = [
  ['epoch', 'Epoch milliseconds'],
  ['timestamps', 'Timestamps in UTC'],
] as const;

const COLUMNS = [
  ['own', "The result's own"],
  ['grid', 'As in the grid'],
] as const;

interface ExportDialogProps<Rows extends string> {
  readonly description: string;
  /** What can be exported, and which of it to start with. */
  readonly rows?: { readonly options: readonly RadioOption<Rows>[]; readonly first: Rows };
  readonly hasTimes: boolean;
  readonly hasGrid?: boolean;
  readonly shortfalls: readonly string[];
  readonly onExport: (choices: ExportChoices, rows: Rows | undefined) => void;
  readonly onClose: () => void;
}

export function ExportDialog<Rows extends string>(props: ExportDialogProps<Rows>): ReactNode {
  const { description, rows, hasTimes, hasGrid, shortfalls, onExport, onClose } = props;
  const [choices, setChoices] = useState(useExportChoices.getState);
  const [chosenRows, setChosenRows] = useState(rows?.first);
  const choose = (change: Partial<ExportChoices>): void => setChoices({ ...choices, ...change });
  const { kind } = choices;

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    useExportChoices.setState(choices);
    onClose();
    onExport(choices, chosenRows);
  }

  return (
    <Modal title="Export" description={description} onClose={onClose}>
      <form className="form" onSubmit={submit}>
        <Radios label="Format" options={FORMATS} value={kind} onChange={(kind) => choose({ kind })} />
        {rows && chosenRows && (
          <Radios label="Rows" options={rows.options} value={chosenRows} onChange={setChosenRows} />
        )}
        <div className="export-options">
          {hasGrid && (
            <Choice
              label="Columns"
              options={COLUMNS}
              value={choices.gridColumns ? 'grid' : 'own'}
              onChange={(columns) => choose({ gridColumns: columns === 'grid' })}
            />
          )}
          {kind === 'csv' && (
            <Choice
              label="Separator"
              options={SEPARATORS}
              value={choices.separator}
              onChange={(separator) => choose({ separator })}
            />
          )}
          {kind === 'excel' && (
            <Choice
              label="Separator"
              options={EXCEL_SEPARATORS}
              value={choices.excelSeparator}
              onChange={(excelSeparator) => choose({ excelSeparator })}
            />
          )}
          {(hasTimes || (hasGrid && choices.gridColumns)) && kind !== 'excel' && (
            <Choice
              label="Times"
              options={TIMES}
              value={choices.timestamps ? 'timestamps' : 'epoch'}
              onChange={(times) => choose({ timestamps: times === 'timestamps' })}
            />
          )}
        </div>
        {kind === 'excel' && <p className="muted">Choose the numbers that your Excel shows. Times are in UTC.</p>}
        <IncompleteBanner shortfalls={shortfalls} />
        <div className="actions">
          <span className="fill" />
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary">
            Export
          </Button>
        </div>
      </form>
    </Modal>
  );
}
