import { dirname, posix, relative, resolve, sep, win32 } from 'node:path';
import type { SavedConnection } from '../../shared/connections.ts';
import { isUrl } from '../../shared/file-choices.ts';
import type { TlsSettings } from '../../shared/kafka-settings.ts';
import type { Workspace } from '../../shared/workspace.ts';

type Respell = (path: string) => string;

/** Full paths, each with the relative one that its workspace file gave. */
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

export function withFullPaths(saved: Workspace, file: string): { workspace: Workspace; spellings: Spellings } {
  const spellings = new Map<string, string>();
  const workspace = respellAll(saved, (path) => {
    if (isFull(path)) return path;
    const full = resolve(dirname(file), path.replaceAll('\\', '/'));
    spellings.set(full, path);
    return full;
  });
  return { workspace, spellings };
}

/** What lies in the file's folder, or below it, goes wherever that folder is checked out. */
export function withRelativePaths(workspace: Workspace, file: string, spellings?: Spellings): Workspace {
  return respellAll(workspace, (path) => {
    const written = spellings?.get(path);
    if (written !== undefined) return written;
    if (resolve(path) !== path) return path;
    const steps = relative(dirname(file), path);
    return isFull(steps) || steps.split(sep)[0] === '..' ? path : steps.replaceAll(sep, posix.sep);
  });
}
