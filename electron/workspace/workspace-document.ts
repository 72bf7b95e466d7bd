import { randomUUID } from 'node:crypto';
import { access, constants, rename, rm } from 'node:fs/promises';
import { basename, dirname, join, parse } from 'node:path';
import type { WorkspacePlace } from '../../shared/calls/workspaces.ts';
import { RiffleError } from '../../shared/errors.ts';
import { LIMITS, limitError } from '../../shared/limits.ts';
import type { Workspace } from '../../shared/workspace.ts';
import { fileError } from '../system/file-error.ts';
import { savePrivately, saveWhole } from '../system/save-whole.ts';
import { sweepUnfinishedSaves } from '../system/unfinished-saves.ts';
import { type Spellings, spellingsThroughLinks } from './local-paths.ts';
import { digestOf, inspectWorkspace, readBytes, sharedText, workspacePath, workspaceText } from './workspace-file.ts';

export function placeOf(path?: string): WorkspacePlace {
  return { name: path === undefined ? 'Default workspace' : parse(path).name, path };
}

function stamp(): string {
  return `${new Date().toISOString().slice(0, 10)}-${randomUUID().slice(0, 8)}`;
}

async function digestOnDisk(path: string): Promise<string | undefined> {
  const bytes = await readBytes(path);
  return bytes && digestOf(bytes);
}

/** One workspace's file, which is replaced only while it is as Riffle last saw it. What cannot go there is kept aside. */
export class WorkspaceDocument {
  readonly place: WorkspacePlace;
  readonly path: string;
  /** Why the saved file was not used. */
  problem: RiffleError | undefined;
  /** Set when the file must be left as it is for good. */
  refusal: RiffleError | undefined;
  changedOnDisk = false;

  private readonly asidePath: string;
  private digest: string | undefined;
  private spellings: Spellings | undefined;
  private savedText: string | undefined;
  private hasAside = false;
  /** What was saved since it was opened may be nowhere else once another program replaces the file. */
  private hasWritten = false;

  /** Without `named`, the default workspace. */
  constructor(userDataDir: string, named?: string) {
    this.place = placeOf(named);
    this.path = named ?? workspacePath(userDataDir);
    this.asidePath = join(userDataDir, 'unsaved', `${named === undefined ? 'default' : digestOf(named)}.riffle`);
  }

  /** Changes that were kept aside come first. Only the default workspace starts afresh, from `first`. */
  async read(first: Workspace): Promise<Workspace> {
    const [file, aside] = await Promise.all([
      inspectWorkspace(this.path),
      inspectWorkspace(this.asidePath),
      sweepUnfinishedSaves(dirname(this.path), basename(this.path)),
      sweepUnfinishedSaves(dirname(this.asidePath), basename(this.asidePath)),
    ]);
    let saved = first;
    if (file.kind === 'sound') {
      ({ workspace: saved, digest: this.digest, spellings: this.spellings } = file);
    } else if (this.isNamed) {
      if (aside.kind !== 'sound') throw file.error;
    } else if (file.kind === 'damaged') await this.setDamagedAside(file.error);
    else if (file.kind !== 'missing') this.leaveAlone(file.error);
    this.savedText = this.textOf(saved);
    if (aside.kind !== 'sound') {
      // It may be a newer Riffle's, and must not be written over.
      if (aside.kind !== 'missing') await this.keepCopy();
      return saved;
    }
    this.hasAside = true;
    // Unless the process ended between the save and the tidying up.
    if (this.textOf(aside.workspace) !== this.savedText) {
      this.digest = aside.changedFrom;
      this.savedText = undefined;
    }
    await this.check();
    return aside.workspace;
  }

  /** Replaces whatever is there. */
  async create(workspace: Workspace): Promise<void> {
    await this.replace(await this.textToSave(workspace)).catch((error: unknown) => {
      throw fileError(`save the workspace as ${this.path}`, error);
    });
  }

  async write(workspace: Workspace): Promise<void> {
    const text = await this.textToSave(workspace);
    try {
      await (text === this.savedText || this.refusal ? this.check() : this.compare());
      const isNew = text !== this.savedText;
      if (this.refusal || this.changedOnDisk) {
        if (isNew || this.hasWritten || this.hasAside) await this.keepAside(workspace);
        return;
      }
      if (isNew) await this.replace(text);
    } catch (error) {
      throw fileError(`save your tabs and connections to ${this.path}`, error);
    }
    await this.dropAside();
  }

  /** A file that cannot be read just now is left for the next save to tell of. */
  async check(): Promise<void> {
    if (!this.refusal) await this.compare().catch(() => {});
  }

  async keepAside(workspace: Workspace): Promise<void> {
    await savePrivately(this.asidePath, workspaceText(workspace, this.digest));
    this.hasAside = true;
  }

  async dropAside(): Promise<void> {
    if (this.hasAside) await rm(this.asidePath, { force: true });
    this.hasAside = false;
  }

  /** Makes a workspace of its own of the changes that were kept aside, if there are any, and gives its path. */
  async keepCopy(): Promise<string | undefined> {
    const copy = join(dirname(this.asidePath), `${this.place.name} ${stamp()}.riffle`);
    try {
      await rename(this.asidePath, copy);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
      throw fileError(`keep your changes as ${copy}`, error);
    }
    this.hasAside = false;
    return copy;
  }

  private get isNamed(): boolean {
    return this.place.path !== undefined;
  }

  private textOf(workspace: Workspace): string {
    return this.isNamed ? sharedText(workspace, this.path, this.spellings) : workspaceText(workspace);
  }

  private async textToSave(workspace: Workspace): Promise<string> {
    if (this.isNamed) this.spellings = await spellingsThroughLinks(workspace, this.path, this.spellings);
    return this.textOf(workspace);
  }

  private async compare(): Promise<void> {
    const digest = await digestOnDisk(this.path);
    // A named file may have gone with a change of branch, and is not brought back. The default one is.
    this.changedOnDisk = digest === undefined ? this.isNamed : digest !== this.digest;
    if (digest === undefined && !this.isNamed && this.digest !== undefined) this.savedText = undefined;
  }

  private async replace(text: string): Promise<void> {
    if (Buffer.byteLength(text) > LIMITS.workspaceSize.max) throw limitError('workspaceSize', 'The workspace');
    // A rename would take the place of a read-only file too.
    await access(this.path, constants.W_OK).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOENT') throw error;
    });
    await (this.isNamed ? saveWhole : savePrivately)(this.path, text);
    this.savedText = text;
    this.digest = digestOf(text);
    this.hasWritten = true;
  }

  private async setDamagedAside(damage: RiffleError): Promise<void> {
    const aside = this.path.replace(/\.json$/, `.damaged-${stamp()}.json`);
    try {
      await rename(this.path, aside);
      this.problem = new RiffleError('FILE', `${damage.message} It is now ${aside}.`, {
        hint: 'To get your work back, quit Riffle, repair that file and give it its old name.',
      });
    } catch (error) {
      this.leaveAlone(fileError(`set aside ${this.path}, which is damaged`, error));
    }
  }

  private leaveAlone({ message, hint }: RiffleError): void {
    this.refusal = new RiffleError('FILE', `${message} It is left as it is, so changes are not being saved to it.`, {
      hint,
    });
    this.problem = this.refusal;
  }
}
