import { create } from 'zustand';
import { FILES } from '../../../shared/connections.ts';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { FileSource } from '../../../shared/files.ts';
import { loadListing, useAdded, useListings } from '../connections/store.ts';
import { useWorkspace } from '../workspace/store.ts';
import { nameForPath } from './names.ts';

/** A file that waits for its turn in the dialog. */
export interface Draft {
  readonly id: string;
  /** Empty for a URL that is yet to be typed. */
  readonly path: string;
  /** As the workspace has it, if it does. */
  readonly saved?: FileSource;
}

export const useDrafts = create<{ readonly drafts: readonly Draft[] }>(() => ({ drafts: [] }));

function savedFiles(): readonly FileSource[] {
  return useWorkspace.getState().files ?? [];
}

function enqueue(added: readonly Omit<Draft, 'id'>[]): void {
  useDrafts.setState(({ drafts }) => {
    const fresh = added.filter(({ path }) => !drafts.some((draft) => draft.path === path));
    return { drafts: [...drafts, ...fresh.map((draft) => ({ ...draft, id: crypto.randomUUID() }))] };
  });
}

export function closeDrafts(count = Number.POSITIVE_INFINITY): void {
  useDrafts.setState(({ drafts }) => ({ drafts: drafts.slice(count) }));
}

function offer(paths: readonly string[]): void {
  enqueue(paths.map((path) => ({ path, saved: savedFiles().find((file) => file.path === path) })));
}

export async function choosePaths(several: boolean): Promise<readonly string[]> {
  const reply = await window.riffle.call('files.choose', { several });
  return reply.ok ? reply.value : [];
}

export async function addFiles(): Promise<void> {
  offer(await choosePaths(true));
}

export function addUrl(): void {
  enqueue([{ path: '' }]);
}

export function editFile(saved: FileSource): void {
  enqueue([{ path: saved.path, saved }]);
}

/** The dialog shows what is at the new place before anything is saved. */
export async function locateFile(saved: FileSource): Promise<void> {
  enqueue((await choosePaths(false)).map((path) => ({ path, saved })));
}

export function suggestName(path: string): string {
  return nameForPath(
    path,
    savedFiles().map(({ name }) => name),
  );
}

export function fileOf({ path, saved }: Draft): FileSource {
  return { name: path && suggestName(path), ...saved, path };
}

export async function saveFile(file: FileSource, { saved }: Draft): Promise<ErrorInfo | undefined> {
  const reply = await window.riffle.call('files.save', { file, replaces: saved?.name });
  if (!reply.ok) return reply.error;
  if (!saved) useAdded.setState({ id: FILES.id });
  return undefined;
}

export async function removeFile(name: string): Promise<ErrorInfo | undefined> {
  const reply = await window.riffle.call('files.remove', { name });
  return reply.ok ? undefined : reply.error;
}

export function watchFiles(): void {
  window.riffle.on('files.changed', ({ files }) => {
    useWorkspace.setState({ files });
    void loadListing(FILES.id);
  });
  window.riffle.on('files.dropped', ({ paths }) => offer(paths));
  // Files are moved while another program is in front.
  window.addEventListener('focus', () => useListings.getState()[FILES.id] && void loadListing(FILES.id));
}
