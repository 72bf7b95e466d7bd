import type { LocalUse, WorkspacePlace, WorkspaceStatus } from '../../shared/calls/workspaces.ts';
import { FILES, SANDBOX, type SavedConnection } from '../../shared/connections.ts';
import { RiffleError } from '../../shared/errors.ts';
import type { FileSource } from '../../shared/files.ts';
import type { Tabs, Workspace, WorkspaceDeclaration } from '../../shared/workspace.ts';
import { TaskQueue } from '../system/task-queue.ts';
import { sweepUnfinishedSaves } from '../system/unfinished-saves.ts';
import { KnownWorkspaces } from './known-workspaces.ts';
import { localUses, needOfConnection, needOfFile, settingsKeys } from './local-uses.ts';
import { notesOf, type Opened, openAtStart, openWorkspace } from './opening.ts';
import { placeOf } from './workspace-document.ts';

/** Declarations and topics' views go with their connection. */
function withoutOrphans(workspace: Workspace): Workspace {
  const ids = new Set([SANDBOX, FILES, ...workspace.connections].map(({ id }) => id));
  const declarations = workspace.declarations?.filter(({ connectionId }) => ids.has(connectionId));
  const topicViews = workspace.topicViews?.filter(({ connectionId }) => ids.has(connectionId));
  return { ...workspace, ...(declarations && { declarations }), ...(topicViews && { topicViews }) };
}

/** The workspace that is open, written out in the order in which it changes. */
export class WorkspaceStore {
  /** Hears when `status` may have changed. */
  onStatus: () => void = () => {};

  private readonly userDataDir: string;
  private readonly known: KnownWorkspaces;
  private opened: Opened;
  private readonly queue = new TaskQueue();

  private constructor(userDataDir: string, known: KnownWorkspaces, opened: Opened) {
    this.userDataDir = userDataDir;
    this.known = known;
    this.opened = opened;
  }

  /** Always gives a workspace to work in: the `wanted` one, the last one or the default, with a `problem` if it had to. */
  static async open(userDataDir: string, wanted?: string): Promise<WorkspaceStore> {
    const [known] = await Promise.all([KnownWorkspaces.open(userDataDir), sweepUnfinishedSaves(userDataDir)]);
    const store = new WorkspaceStore(userDataDir, known, await openAtStart(userDataDir, known, wanted));
    await store.remember();
    return store;
  }

  get workspace(): Workspace {
    return this.opened.workspace;
  }

  get place(): WorkspacePlace {
    return this.opened.document.place;
  }

  /** What the user should know of this opening. */
  get problem(): RiffleError | undefined {
    return this.opened.problem;
  }

  get status(): WorkspaceStatus {
    return {
      ...this.place,
      changedOnDisk: this.opened.document.changedOnDisk,
      settingsKeys: settingsKeys(this.workspace),
      withheld: localUses(this.workspace).filter((use) => this.withholds(use)),
      recent: [...this.known.recent, undefined].map((path) => placeOf(path)),
    };
  }

  /** Only the default workspace is never shared, so it alone may use whatever it names. */
  withholds(use: LocalUse | undefined): boolean {
    return use !== undefined && this.place.path !== undefined && !this.opened.allowed.has(use.key);
  }

  requireAllowed(use: LocalUse | undefined): void {
    if (!use || !this.withholds(use)) return;
    throw new RiffleError('FORBIDDEN', `This workspace has not been allowed to use ${use.uses.join(' and ')}.`, {
      hint: 'Choose Review at the top of the window.',
    });
  }

  allow(keys: readonly string[]): Promise<void> {
    return this.inTurn(async () => {
      for (const { key } of localUses(this.workspace)) if (keys.includes(key)) this.opened.allowed.add(key);
    });
  }

  /** Tabs that fail to save are kept, and go out with the next save. */
  saveTabs(tabs: Tabs): Promise<void> {
    return this.keep(tabs);
  }

  saveDeclarations(declarations: WorkspaceDeclaration[]): Promise<void> {
    return this.keep({ declarations });
  }

  /** What the user enters is allowed, but a new name or colour does not allow what someone else entered. */
  saveConnection(connection: SavedConnection): Promise<void> {
    return this.change(({ connections }) => {
      const index = connections.findIndex(({ id }) => id === connection.id);
      const earlier = connections[index];
      if (!earlier || !this.withholds(needOfConnection(earlier))) this.grant(needOfConnection(connection));
      return { connections: earlier ? connections.with(index, connection) : [...connections, connection] };
    });
  }

  removeConnection(connectionId: string): Promise<void> {
    return this.change(({ connections }) => ({ connections: connections.filter(({ id }) => id !== connectionId) }));
  }

  /** `chosen` is a file that the user chose or dropped. */
  changeFiles(change: (files: readonly FileSource[]) => FileSource[], chosen?: FileSource): Promise<void> {
    return this.change(({ files = [] }) => {
      this.grant(chosen && needOfFile(chosen));
      return { files: change(files) };
    });
  }

  /** Resolves when every change so far is on disk: in the file or, if that has changed, aside. */
  flush(): Promise<void> {
    return this.inTurn(async () => {
      const { document, workspace } = this.opened;
      await document.write(workspace).catch(async (error: unknown) => {
        // The window is told of the first failure, which is the one to mend.
        await document.keepAside(workspace).catch(() => {});
        throw error;
      });
    });
  }

  checkDisk(): Promise<void> {
    return this.inTurn(async () => {
      const { document, workspace } = this.opened;
      const wasChanged = document.changedOnDisk;
      await document.check();
      // The work goes aside, or back into the file. A failure is left for the next save to tell of.
      if (document.changedOnDisk !== wasChanged) await document.write(workspace).catch(() => {});
    });
  }

  /** Puts what `next` gives in place of the open workspace, with no save in between. If it fails, nothing changes. */
  replace(next: (current: Opened, open: (path?: string) => Promise<Opened>) => Promise<Opened>): Promise<void> {
    return this.inTurn(async () => {
      this.opened = await next(this.opened, (path) => openWorkspace(this.userDataDir, this.known, path));
    });
  }

  private grant(use: LocalUse | undefined): void {
    if (use) this.opened.allowed.add(use.key);
  }

  private async keep(change: Partial<Workspace>): Promise<void> {
    this.opened.workspace = withoutOrphans({ ...this.workspace, ...change });
    await this.flush();
    if (this.opened.document.refusal) throw this.opened.document.refusal;
  }

  /** A change that fails to save is not made, so the form that asked for it can simply try again. */
  private change(partOf: (workspace: Workspace) => Partial<Workspace>): Promise<void> {
    return this.inTurn(async () => {
      const part = partOf(this.workspace);
      await this.opened.document.write(withoutOrphans({ ...this.workspace, ...part }));
      this.opened.workspace = withoutOrphans({ ...this.workspace, ...part });
    });
  }

  private inTurn(task: () => Promise<void>): Promise<void> {
    return this.queue.run(() => task().finally(() => this.remember()));
  }

  private async remember(): Promise<void> {
    const { path } = this.place;
    this.known.opened(path);
    if (path !== undefined) this.known.note(path, notesOf(this.opened));
    await this.known.save();
    this.onStatus();
  }
}
