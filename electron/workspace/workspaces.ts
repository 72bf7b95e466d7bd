import { RiffleError } from '../../shared/errors.ts';
import type { Workspace } from '../../shared/workspace.ts';
import type { SecretStore } from '../secrets/secret-store.ts';
import { firstWorkspace } from './first-workspace.ts';
import { localUses } from './local-uses.ts';
import { documentAt, type Opened, withNotice } from './opening.ts';
import type { WorkspaceDocument } from './workspace-document.ts';
import { digestOf, inspectWorkspace } from './workspace-file.ts';
import type { WorkspaceStore } from './workspace-store.ts';

/** Whose secrets a connection gets. It starts with the file's place on this computer, which no file can choose. */
export function secretOwner(path: string | undefined, connectionId: string): string {
  return path === undefined ? connectionId : `${digestOf(path)}/${connectionId}`;
}

/** Before the window lets go of a workspace, its changes are in its file or aside. */
async function secure({ document, workspace }: Opened): Promise<void> {
  await document
    .write(workspace)
    .catch((error: unknown) => document.keepAside(workspace).catch(() => Promise.reject(error)));
}

/** New, Open, Reload and Save As. One that fails leaves the open workspace as it was. */
export class Workspaces {
  private readonly userDataDir: string;
  private readonly store: WorkspaceStore;
  private readonly secrets: SecretStore;
  private readonly leave: () => Promise<void>;

  /** `leave` ends all that runs for the open workspace, once the next is sure to open. */
  constructor(userDataDir: string, store: WorkspaceStore, secrets: SecretStore, leave: () => Promise<void>) {
    this.userDataDir = userDataDir;
    this.store = store;
    this.secrets = secrets;
    this.leave = leave;
  }

  async isOpen(path: string | undefined): Promise<boolean> {
    return (await documentAt(this.userDataDir, path)).place.path === this.store.place.path;
  }

  /** Without `path`, the default workspace. */
  open(path: string | undefined): Promise<void> {
    return this.switchTo((_, open) => open(path));
  }

  create(path: string): Promise<void> {
    return this.switchTo(async (current) => {
      if (await this.isOpen(path))
        throw new RiffleError('FILE', `${path} is the workspace that is open.`, { hint: 'Choose another name.' });
      const workspace = firstWorkspace();
      const document = await this.write(path, workspace, current);
      await this.secrets.replaceAll(secretOwner(document.path, ''), new Map());
      return { document, workspace, allowed: new Set() };
    });
  }

  reload(): Promise<void> {
    return this.switchTo(async ({ document }, open) => {
      const file = await inspectWorkspace(document.path);
      if (file.kind !== 'sound') throw file.error;
      const copy = await document.keepCopy();
      const opened = await open(document.place.path);
      if (copy === undefined) return opened;
      const hint = 'Open that workspace to copy from it.';
      return withNotice(opened, new RiffleError('FILE', `Your own changes are kept in ${copy}.`, { hint }));
    });
  }

  /** The new file gets the secrets, and is allowed what this one was. */
  saveAs(path: string): Promise<void> {
    return this.store.replace(async (current) => {
      const { workspace, document: from } = current;
      if (await this.isOpen(path)) {
        await from.check();
        await from.write(workspace);
        if (!from.changedOnDisk) return current;
      }
      const allowed = localUses(workspace).filter((use) => !this.store.withholds(use));
      const document = await this.write(path, workspace, current);
      if (document.path !== from.path) {
        const heirs = workspace.connections.map(
          ({ id }) => [secretOwner(from.place.path, id), secretOwner(document.path, id)] as const,
        );
        await this.secrets.replaceAll(secretOwner(document.path, ''), new Map(heirs));
      }
      await from.dropAside();
      // Typing goes on meanwhile.
      return { document, workspace: current.workspace, allowed: new Set(allowed.map(({ key }) => key)) };
    });
  }

  private switchTo(next: Parameters<WorkspaceStore['replace']>[0]): Promise<void> {
    return this.store.replace(async (current, open) => {
      await secure(current);
      const opened = await next(current, open);
      await this.leave();
      return opened;
    });
  }

  /** The user has agreed to replace what is at `path`, but may not know what that is. */
  private async write(path: string, workspace: Workspace, current: Opened): Promise<WorkspaceDocument> {
    const document = await documentAt(this.userDataDir, path);
    const earlier = await inspectWorkspace(document.path);
    const hint = 'Choose another name.';
    if (earlier.kind === 'newer' || earlier.kind === 'unreadable')
      throw new RiffleError('FILE', earlier.error.message, { hint });
    if (document.place.path === undefined) throw new RiffleError('FILE', `${path} is the default workspace.`, { hint });
    const isOwn = document.path === current.document.path;
    if (isOwn && earlier.kind !== 'missing')
      throw new RiffleError('FILE', `${path} has changes that were made outside Riffle.`, { hint });
    await document.create(workspace);
    if (!isOwn) await document.keepCopy();
    return document;
  }
}
