import type { StreamCommand } from '../../../shared/calls/events.ts';
import { ALL } from '../../../shared/events.ts';
import { type Place, type StreamView, savePlace } from '../../../shared/stream-view.ts';
import type { StreamTab } from '../../../shared/workspace.ts';
import { runOf, startStreamRun } from '../runs/store.ts';
import { insertTab, updateTab } from '../tabs/actions.ts';

interface Opening {
  /** The event to select. */
  readonly at?: Place;
  /** Exclusive. */
  readonly followAfter?: Place;
  readonly filter?: StreamView['filter'];
}

function startOf({ at, followAfter }: Opening): StreamView['start'] {
  if (at !== undefined) return { kind: 'at', place: savePlace(at) };
  return followAfter === undefined ? { kind: 'end' } : { kind: 'after', place: savePlace(followAfter) };
}

/** By default on the newest events, and following. `$all` is a stream's name here. */
export function openStreamTab(connectionId: string, stream: string, opening: Opening = {}): void {
  const { at, filter } = opening;
  const tab: StreamTab = {
    kind: 'stream',
    id: crypto.randomUUID(),
    title: stream,
    connectionId,
    stream,
    start: startOf(opening),
    live: at === undefined,
    filter,
    // The event that was asked for may be one of the system's.
    system: stream === ALL && at !== undefined,
  };
  readEvents(tab);
  insertTab(tab);
}

/** Following from a given point waits for a stream that does not exist yet. */
export function readEvents(tab: StreamTab, wait = tab.live && ['now', 'after'].includes(tab.start.kind)): void {
  const { stream, start, newestFirst, live, filter, system } = tab;
  void startStreamRun(tab.id, tab.connectionId, { stream, start, newestFirst, live, filter, system, wait });
}

export function changeView(tab: StreamTab, change: Partial<StreamView>, wait?: boolean): void {
  updateTab(tab.id, change);
  readEvents({ ...tab, ...change }, wait);
}

/** Following from anywhere but the end would read all that lies between, so a jump turns it off. */
export function jumpTo(tab: StreamTab, start: StreamView['start']): void {
  changeView(tab, { start, live: start.kind === 'end' && tab.live });
}

export function steer(tabId: string, command: StreamCommand): void {
  const run = runOf(tabId);
  if (run) void window.riffle.call('events.steer', { runId: run.id, command });
}

function isOver(tabId: string): boolean {
  const phase = runOf(tabId)?.status.phase.kind;
  return phase === undefined || phase === 'failed' || phase === 'stopped';
}

export function setLive(tab: StreamTab, live: boolean): void {
  updateTab(tab.id, { live });
  if (!isOver(tab.id)) steer(tab.id, live ? 'follow' : 'unfollow');
  else if (live) readEvents({ ...tab, live }, true);
}

export function showAppended(tab: StreamTab): void {
  if (!tab.live || isOver(tab.id)) jumpTo(tab, { kind: 'end' });
}
