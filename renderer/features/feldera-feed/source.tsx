import { FileInput } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { FeedSource } from '../../../shared/calls/feldera-feed.ts';
import type { FileSource } from '../../../shared/files.ts';
import { showsWindow } from '../../../shared/result.ts';
import { Button } from '../../ui/button.tsx';
import { Choice } from '../../ui/choice.tsx';
import { EmptyState, ErrorState, LoadingState } from '../../ui/states.tsx';
import { shortfallsOf } from '../export/shortfalls.ts';
import { useExports } from '../export/store.ts';
import { FileSettings } from '../files/file-settings.tsx';
import { baseName } from '../files/names.ts';
import { choosePaths } from '../files/store.ts';
import { usePreview } from '../files/use-preview.ts';
import { describeRows } from '../runs/describe-rows.ts';
import { runOf, useAnyRun } from '../runs/store.ts';
import { useWorkspace } from '../workspace/store.ts';

const NO_FILE: FileSource = { name: '', path: '' };
const FILE = 'file';
/** Ahead of the name of one of the workspace's files, where a result has its tab's id. */
const SAVED = 'saved:';

export interface ChosenSource {
  readonly source?: FeedSource;
  /** "scans.csv", "the 30 rows of Query 1" */
  readonly label?: string;
  readonly fields?: readonly string[];
  readonly inOrder: boolean;
  readonly shortfalls: readonly string[];
  readonly choices: ReactNode;
  /** Stands in the columns' place while there are no `fields`. */
  readonly placeholder: ReactNode;
  clear(): void;
}

/** A file with its settings, or the result of an open tab. */
export function useSource(tabId: string | undefined): ChosenSource {
  const [choice, setChoice] = useState(tabId ?? FILE);
  const [file, setFile] = useState(NO_FILE);
  const { state, preview } = usePreview(file);
  const run = useAnyRun(choice, (whole) => whole);
  const tabs = useWorkspace((workspace) => workspace.tabs);
  const saved = useWorkspace((workspace) => workspace.files) ?? [];
  const exports = useExports();
  const results = tabs.filter(({ id }) => runOf(id)?.status.columns.length && exports[id]?.kind !== 'running');

  function choose(next: string): void {
    setChoice(next);
    setFile(saved.find(({ name }) => SAVED + name === next) ?? NO_FILE);
  }
  async function chooseFile(): Promise<void> {
    const [path] = await choosePaths(false);
    if (path) setFile({ name: baseName(path), path });
  }

  const options: [string, string][] = [
    [FILE, 'A file'],
    ...results.map(({ id, title }): [string, string] => [id, `Result: ${title}`]),
    ...saved.map(({ name }): [string, string] => [SAVED + name, `File: ${name}`]),
  ];
  const choices = (
    <>
      <Choice label="Source" options={options} value={choice} onChange={choose} />
      {choice === FILE && file.path && (
        <Button className="feed-file" title={file.path} onClick={chooseFile}>
          <span className="truncate">{file.name}</span>
        </Button>
      )}
      {file.path && (
        <FileSettings
          onlyReading
          file={file}
          preview={preview}
          onChange={(change) => setFile({ ...file, ...change })}
        />
      )}
    </>
  );
  const clear = (): void => choose(FILE);
  if (run) {
    const { status } = run;
    return {
      source: { kind: 'result', runId: run.id },
      label: `${describeRows(status)} of ${tabs.find(({ id }) => id === choice)?.title}`,
      fields: [
        ...(showsWindow(status.shape, status.columns) ? ['Window'] : []),
        ...status.columns.map(({ name }) => name),
      ],
      inOrder: false,
      shortfalls: shortfallsOf(status),
      choices,
      placeholder: null,
      clear,
    };
  }
  const placeholder =
    state.kind === 'failed' ? (
      <ErrorState error={state.error} />
    ) : state.kind === 'ready' ? (
      <EmptyState
        icon={FileInput}
        title="There are no columns to show"
        hint="The file is empty, or only deletes rows."
      />
    ) : file.path ? (
      <LoadingState label="Reading…" />
    ) : (
      <EmptyState icon={FileInput} title="No file is chosen" hint="CSV, NDJSON, or Feldera's inserts and deletes.">
        <Button onClick={chooseFile}>Choose a file…</Button>
      </EmptyState>
    );
  const columns = state.kind === 'ready' ? preview?.columns : undefined;
  return {
    source: file.path ? { kind: 'file', file } : undefined,
    label: file.name || undefined,
    fields: columns?.length ? columns.map(({ name }) => name) : undefined,
    inOrder: preview?.inferred.headerRow === 0,
    shortfalls: [],
    choices,
    placeholder,
    clear,
  };
}
