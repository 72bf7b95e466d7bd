import { FileSearch, Globe } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Cell } from '../../../shared/cell.ts';
import type { ColumnType } from '../../../shared/file-choices.ts';
import type { FilePreview, FileSource } from '../../../shared/files.ts';
import { counted } from '../../../shared/wording.ts';
import { formatBytes } from '../../lib/format.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { type Column, DataTable } from '../../ui/data-table.tsx';
import { EmptyState, ErrorState, LoadingState, Spinner } from '../../ui/states.tsx';
import { CHARACTER_WIDTH, oneLine } from '../grid/columns.ts';
import { Value } from '../values/value.tsx';
import { SettingChoice } from './setting-choice.tsx';
import type { Previewing } from './use-preview.ts';

const TYPES: Record<ColumnType, string> = {
  text: 'Text',
  number: 'Number',
  boolean: 'Boolean',
  date: 'Date',
  time: 'Time',
  timestamp: 'Timestamp',
};
const PROBLEMS_SHOWN = 3;

const CELL_PADDING = 28;
/** The choice of type, at its longest. */
const LEAST_WIDTH = 144;
const GREATEST_WIDTH = 320;

function widthOf(name: string, cells: readonly Cell[]): number {
  const characters = Math.max(name.length, ...cells.map((cell) => oneLine(cell).text.length));
  return Math.min(GREATEST_WIDTH, Math.max(LEAST_WIDTH, Math.ceil(characters * CHARACTER_WIDTH) + CELL_PADDING));
}

interface PreviewProps {
  readonly file: FileSource;
  readonly onChange: (change: Partial<FileSource>) => void;
}

function PreviewTable({ file, preview, onChange }: PreviewProps & { preview: FilePreview }): ReactNode {
  const chosen = new Map(Object.entries(file.columnTypes ?? {}));
  const choose = (name: string, type: ColumnType | undefined): void => {
    const types = new Map(chosen);
    if (type) types.set(name, type);
    else types.delete(name);
    onChange({ columnTypes: types.size > 0 ? Object.fromEntries(types) : undefined });
  };
  const columns = preview.columns.map(
    ({ name, type }, index): Column<[number, readonly Cell[]]> => ({
      title: name,
      help: name,
      width: widthOf(
        name,
        preview.rows.map((cells) => cells[index]),
      ),
      numeric: type === 'number',
      heading: (
        <>
          <p className="truncate">{name}</p>
          <SettingChoice
            bare
            label={`Type of ${name}`}
            names={TYPES}
            chosen={chosen.get(name)}
            inferred={type === 'json' ? 'JSON' : type}
            onChange={(next) => choose(name, next)}
          />
        </>
      ),
      cell: ([, cells]) => <Value {...oneLine(cells[index])} />,
    }),
  );
  return (
    <DataTable
      label="Preview"
      columns={columns}
      rows={[...preview.rows.entries()]}
      rowKey={([row]) => row}
      empty="The file has no rows."
    />
  );
}

function summarise({ rows, columns, isWhole, bytes, inferred, problems }: FilePreview): string {
  const parts = [
    `${isWhole ? '' : 'First '}${counted(rows.length, 'row')}`,
    counted(columns.length, 'column'),
    bytes !== undefined && `${formatBytes(bytes)}${inferred.gzipped ? ' gzipped' : ''}`,
    problems.length > 0 && `${counted(problems.length, 'broken line')}${isWhole ? '' : ' so far'}`,
  ];
  return parts.filter(Boolean).join(' · ');
}

export function PreviewPane({ previewing, ...props }: PreviewProps & { previewing: Previewing }): ReactNode {
  const { state, preview, stop, retry } = previewing;
  const again = <Button onClick={retry}>Try again</Button>;
  return (
    <section className="file-preview column" aria-label="Preview" aria-busy={state.kind === 'loading'}>
      {preview && state.kind === 'failed' && (
        <Banner tone="error" {...state.error}>
          {again}
        </Banner>
      )}
      {state.kind === 'ready' &&
        preview?.problems
          .slice(0, PROBLEMS_SHOWN)
          .map(({ position, cause }) => <Banner key={position} tone="warning" message={`${position}: ${cause}`} />)}
      <div className="fill" data-stale={preview && state.kind !== 'ready'}>
        {preview ? (
          <PreviewTable preview={preview} {...props} />
        ) : state.kind === 'failed' ? (
          <ErrorState error={state.error}>{again}</ErrorState>
        ) : state.kind === 'loading' ? (
          <LoadingState label="Reading…" />
        ) : state.kind === 'stopped' ? (
          <EmptyState icon={FileSearch} title="The preview was stopped" hint="The file can be added without one." />
        ) : (
          <EmptyState
            icon={Globe}
            title="Enter a URL"
            hint="It is saved in the workspace, and fetched for each query."
          />
        )}
      </div>
      <footer className="actions muted">
        <span className="fill truncate">{preview && summarise(preview)}</span>
        {state.kind === 'loading' && preview && <Spinner />}
        {state.kind === 'loading' && (
          <Button variant="quiet" onClick={stop}>
            Stop
          </Button>
        )}
        {state.kind === 'stopped' && (
          <Button variant="quiet" onClick={retry}>
            Preview
          </Button>
        )}
      </footer>
    </section>
  );
}
