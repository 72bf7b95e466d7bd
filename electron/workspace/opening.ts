import { realpath } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { RiffleError } from '../../shared/errors.ts';
import { listNames } from '../../shared/wording.ts';
import type { Workspace } from '../../shared/workspace.ts';
import { fileError } from '../system/file-error.ts';
import { firstWorkspace } from './first-workspace.ts';
import type { KnownWorkspaces, Notes } from './known-workspaces.ts';
import { settingsKey, settingsKeys } from './local-uses.ts';
import { WorkspaceDocument } from './workspace-document.ts';
import { inspectWorkspace, workspacePath } from './workspace-file.ts';

export interface Opened {
  readonly document: WorkspaceDocument;
  workspace: Workspace;
  /** The keys of what it may use of this computer. */
  readonly allowed: Set<string>;
  readonly problem?: RiffleError;
}

/** One name for a file however it was reached, also if it is yet to be made. */
function realPathOf(path: string): Promise<string> {
  return realpath(path)
    .catch(async () => join(await realpath(dirname(path)), basename(path)))
    .catch(() => resolve(path));
}

export async function documentAt(userDataDir: string, path?: string): Promise<WorkspaceDocument> {
  const real = path === undefined ? undefined : await realPathOf(path);
  return new WorkspaceDocument(userDataDir, real === (await realPathOf(workspacePath(userDataDir))) ? undefined : real);
}

export function notesOf({ workspace, allowed }: Opened): Notes {
  return { allowed: [...allowed], settings: settingsKeys(workspace), activeTabId: workspace.activeTabId };
}

/** A pull can point a familiar name at another cluster. */
function changedConnections({ connections }: Workspace, { settings }: Notes): RiffleError | undefined {
  const changed = connections.filter(
    (each) => Object.hasOwn(settings, each.id) && settings[each.id] !== settingsKey(each),
  );
  if (changed.length === 0) return undefined;
  const names = listNames(changed.map(({ name }) => name));
  return new RiffleError('FILE', `The settings of ${names} have changed since you last had this workspace open.`, {
    hint: 'Check them before you connect. A saved secret is not sent to a new address.',
  });
}

/** Without `path`, the default workspace. */
export async function openWorkspace(userDataDir: string, known: KnownWorkspaces, path?: string): Promise<Opened> {
  const document = await documentAt(userDataDir, path);
  const workspace = await document.read(firstWorkspace()).catch(async (error: unknown) => {
    if ((await inspectWorkspace(document.path)).kind === 'missing') known.unlist(document.path);
    throw error;
  });
  const notes = known.notesOn(document.path);
  return {
    document,
    workspace: notes?.activeTabId === undefined ? workspace : { ...workspace, activeTabId: notes.activeTabId },
    allowed: new Set(notes?.allowed),
    problem: document.problem ?? (notes && changedConnections(workspace, notes)),
  };
}

export async function openAtStart(userDataDir: string, known: KnownWorkspaces, wanted?: string): Promise<Opened> {
  let failure: RiffleError | undefined;
  const attempt = (path: string | undefined): Promise<Opened | undefined> | undefined =>
    path === undefined
      ? undefined
      : openWorkspace(userDataDir, known, path).catch((error: unknown) => {
          failure ??= fileError(`open ${path}`, error);
          return undefined;
        });
  const opened = (await attempt(wanted)) ?? (await attempt(known.last)) ?? (await openWorkspace(userDataDir, known));
  return failure ? withNotice(opened, failure) : opened;
}

/** Ahead of any that it has. */
export function withNotice(opened: Opened, notice: RiffleError): Opened {
  const { problem } = opened;
  if (!problem) return { ...opened, problem: notice };
  return {
    ...opened,
    problem: new RiffleError('FILE', `${notice.message} ${problem.message}`, { hint: problem.hint }),
  };
}
