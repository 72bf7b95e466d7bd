import { create } from 'zustand';
import type { BrowseRequest } from '../../../shared/browse.ts';
import type { StreamRequest } from '../../../shared/calls/events.ts';
import type { NotedRun } from '../../../shared/calls/recovery.ts';
import type { Reply } from '../../../shared/ipc.ts';
import { noCounts, type QueryRequest, type RunStatus } from '../../../shared/run.ts';

export const ASK_ABOVE_BYTES = 1e9;

interface Started {
  readonly id: string;
  readonly connectionId: string;
  readonly startedAt: number;
  readonly status: RunStatus;
}

export interface Run extends Started {
  readonly kind: 'query';
  /** As it was sent. The tab's text and settings may have moved on since. */
  readonly query: QueryRequest;
}

export interface Browse extends Started {
  readonly kind: 'browse';
  readonly request: BrowseRequest;
}

export interface StreamRun extends Started {
  readonly kind: 'stream';
  readonly request: StreamRequest;
}

export type AnyRun = Run | Browse | StreamRun;

export const STARTING: RunStatus = {
  phase: { kind: 'starting' },
  version: 0,
  generation: 0,
  columns: [],
  rowCount: 0,
  counts: noCounts(),
  recordsPerSecond: 0,
  elapsedMs: 0,
  notices: [],
  plan: [],
};

/** Each tab's run, by the tab's id. */
const useRuns = create<ReadonlyMap<string, AnyRun>>(() => new Map());

export function useAnyRun<Part>(tabId: string, select: (run: AnyRun) => Part): Part | undefined {
  return useRuns((runs) => {
    const run = runs.get(tabId);
    return run && select(run);
  });
}

export function useRun<Part>(tabId: string, select: (run: Run) => Part): Part | undefined {
  return useAnyRun(tabId, (run) => (run.kind === 'query' ? select(run) : undefined));
}

export function useBrowse<Part>(tabId: string, select: (run: Browse) => Part): Part | undefined {
  return useAnyRun(tabId, (run) => (run.kind === 'browse' ? select(run) : undefined));
}

export function useStreamRun<Part>(tabId: string, select: (run: StreamRun) => Part): Part | undefined {
  return useAnyRun(tabId, (run) => (run.kind === 'stream' ? select(run) : undefined));
}

export function runOf(tabId: string): AnyRun | undefined {
  return useRuns.getState().get(tabId);
}

/** Returns the function that stops watching. */
export function watchRun(tabId: string, listener: (run: AnyRun | undefined) => void): () => void {
  return useRuns.subscribe((runs) => listener(runs.get(tabId)));
}

function setRun(tabId: string, run: AnyRun | undefined): void {
  const runs = new Map(useRuns.getState());
  if (run) runs.set(tabId, run);
  else runs.delete(tabId);
  useRuns.setState(runs, true);
}

/** For any change but of its status, which main has anyway. */
function noteRun(tabId: string, run: AnyRun | undefined): void {
  setRun(tabId, run);
  void window.riffle.call('recovery.note', { tabId, run: run && { ...run, status: undefined } });
}

/** Takes over a run that an earlier page noted. */
export function resumeRun(tabId: string, run: NotedRun, status: RunStatus): void {
  setRun(tabId, { ...run, status } as AnyRun);
}

/** News of a run that has since been closed is dropped. */
function setStatus(runId: string, status: RunStatus): void {
  for (const [tabId, run] of useRuns.getState()) {
    if (run.id === runId) setRun(tabId, { ...run, status });
  }
}

export function watchRuns(): void {
  window.riffle.on('run.changed', ({ runId, status }) => setStatus(runId, status));
}

function started(connectionId: string): Started {
  return { id: crypto.randomUUID(), connectionId, startedAt: Date.now(), status: STARTING };
}

async function replaceRun(
  tabId: string,
  run: AnyRun,
  start: (runId: string) => Promise<Reply<undefined>>,
): Promise<void> {
  closeRun(tabId);
  noteRun(tabId, run);
  const reply = await start(run.id);
  if (!reply.ok) setStatus(run.id, { ...STARTING, phase: { kind: 'failed', error: reply.error } });
}

export function startRun(
  tabId: string,
  connectionId: string,
  request: QueryRequest,
  { allowLargeRead = false } = {},
): Promise<void> {
  const query = { ...request, askAboveBytes: allowLargeRead ? undefined : ASK_ABOVE_BYTES };
  return replaceRun(tabId, { kind: 'query', ...started(connectionId), query }, (runId) =>
    window.riffle.call('run.start', { runId, connectionId, query }),
  );
}

export function startBrowse(
  tabId: string,
  connectionId: string,
  wanted: BrowseRequest,
  { allowLargeRead = false } = {},
): Promise<void> {
  const request = { ...wanted, askAboveBytes: allowLargeRead ? undefined : ASK_ABOVE_BYTES };
  return replaceRun(tabId, { kind: 'browse', ...started(connectionId), request }, (runId) =>
    window.riffle.call('browse.start', { runId, connectionId, request }),
  );
}

export function startStreamRun(tabId: string, connectionId: string, request: StreamRequest): Promise<void> {
  return replaceRun(tabId, { kind: 'stream', ...started(connectionId), request }, (runId) =>
    window.riffle.call('events.browse', { runId, connectionId, request }),
  );
}

/** Shows the records that a browse has found in another way. */
export async function showBrowse(
  tabId: string,
  run: Browse,
  look: Pick<BrowseRequest, 'columns' | 'decoders'>,
): Promise<void> {
  const request = { ...run.request, ...look };
  noteRun(tabId, { ...run, request });
  const reply = await window.riffle.call('browse.show', { runId: run.id, ...look });
  // A new run either shows them so, or fails in the usual place with the reason.
  if (!reply.ok && runOf(tabId)?.id === run.id) await startBrowse(tabId, run.connectionId, request);
}

export function stopRun(tabId: string): void {
  const run = runOf(tabId);
  if (run) void window.riffle.call('run.stop', { runId: run.id });
}

export function stopRunsOn(connectionId: string): void {
  for (const [tabId, run] of useRuns.getState()) if (run.connectionId === connectionId) stopRun(tabId);
}

export function closeRun(tabId: string): void {
  const run = runOf(tabId);
  if (!run) return;
  noteRun(tabId, undefined);
  void window.riffle.call('run.close', { runId: run.id });
}

/** Differs once the rows seen so far are gone: for a new run, and for one that starts over. */
export function resultKey({ id, status }: AnyRun): string {
  return `${id}:${status.generation}`;
}
