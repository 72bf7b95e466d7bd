import { realpath } from 'node:fs/promises';
import { dirname, join, posix, relative, resolve, sep, win32 } from 'node:path';
import type { SavedConnection } from '../../shared/connections.ts';
import { isUrl } from '../../shared/file-choices.ts';
import type { TlsSettings } from '../../shared/kafka-settings.ts';
import type { Workspace } from '../../shared/workspace.ts';

type Respell = (path: string) => string;

/** Full paths, each as its workspace file gives it. */
export type Spellings = ReadonlyMap<string, string>;

/** On any system: a colleague's `C:\…` is not a file beside the workspace. */
function isFull(path: string): boolean {
  return win32.isAbsolute(path) || /^~[\\/]/.test(path);
}

function respellTls<Owner extends { tls?: TlsSettings }>(owner: Owner, respell: Respell): Owner {
  if (!owner.tls) return owner;
  const files = Object.entries(owner.tls).map(([role, path]) => [role, path && respell(path)]);
  return { ...owner, tls: Object.fromEntries(files) };
}

function respellConnection(connection: SavedConnection, respell: Respell): SavedConnection {
  const own = respellTls(connection, respell);
  return own.kind === 'kafka' && own.registry ? { ...own, registry: respellTls(own.registry, respell) } : own;
}

function respellAll(workspace: Workspace, respell: Respell): Workspace {
  const connections = workspace.connections.map((connection) => respellConnection(connection, respell));
  const files = workspace.files?.map((file) => (isUrl(file.path) ? file : { ...file, path: respell(file.path) }));
  return { ...workspace, connections, ...(files && { files }) };
}

/** Nothing, for a path outside the file's folder. */
function stepsFrom(file: string, path: string): string | undefined {
  if (resolve(path) !== path) return undefined;
  const steps = relative(dirname(file), path);
  return isFull(steps) || steps.split(sep)[0] === '..' ? undefined : steps.replaceAll(sep, posix.sep);
}

async function stepsThroughLinks(file: string, path: string): Promise<string | undefined> {
  // Windows signs in to whichever server such a path names.
  if (resolve(path) !== path || path.startsWith('\\\\')) return undefined;
  for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder)) {
    const real = await realpath(folder).catch(() => undefined);
    const steps = real && stepsFrom(file, join(real, relative(folder, path)));
    if (steps) return steps;
  }
  return undefined;
}

/** Adds the paths that `known` lacks. The file's own path is a real one, but theirs may reach its folder by a link. */
export async function spellingsThroughLinks(workspace: Workspace, file: string, known?: Spellings): Promise<Spellings> {
  const spellings = new Map(known);
  const unknown = new Set<string>();
  respellAll(workspace, (path) => {
    if (!spellings.has(path)) unknown.add(path);
    return path;
  });
  for (const path of unknown)
    spellings.set(path, stepsFrom(file, path) ?? (await stepsThroughLinks(file, path)) ?? path);
  return spellings;
}

export function withFullPaths(saved: Workspace, file: string): { workspace: Workspace; spellings: Spellings } {
  const spellings = new Map<string, string>();
  const workspace = respellAll(saved, (path) => {
    const full = isFull(path) ? path : resolve(dirname(file), path.replaceAll('\\', '/'));
    spellings.set(full, (isFull(path) && stepsFrom(file, path)) || path);
    return full;
  });
  return { workspace, spellings };
}

/** What lies in the file's folder, or below it, goes wherever that folder is checked out. */
export function withRelativePaths(workspace: Workspace, file: string, spellings?: Spellings): Workspace {
  return respellAll(workspace, (path) => spellings?.get(path) ?? stepsFrom(file, path) ?? path);
}
