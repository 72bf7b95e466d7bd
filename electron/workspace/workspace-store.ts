import { randomUUID } from 'node:crypto';
import { readdir, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { FILES, SANDBOX, type SavedConnection } from '../../shared/connections.ts';
import { RiffleError } from '../../shared/errors.ts';
import type { FileSource } from '../../shared/files.ts';
import { WELCOME_QUERY, WELCOME_TAB } from '../../shared/sandbox.ts';
import type { Tabs, Workspace, WorkspaceDeclaration } from '../../shared/workspace.ts';
import { fileError } from '../system/file-error.ts';
import { savePrivately } from '../system/save-privately.ts';
import { inspectWorkspace, workspacePath, workspaceText } from './workspace-file.ts';

const HOUR_MS = 3_600_000;

function firstWorkspace(): Workspace {
  const id = randomUUID();
  const range = { from: { kind: 'last', millis: HOUR_MS }, to: { kind: 'live' } } as const;
  const tab = { kind: 'query', id, title: 'Welcome', connectionId: SANDBOX.id, text: WELCOME_QUERY, range } as const;
  return { tabs: [tab, { ...WELCOME_TAB, id: randomUUID() }], activeTabId: id, connections: [] };
}

/** Declarations and topics' views go with their connection. */
function withoutOrphans(workspace: Workspace): Workspace {
  const ids = new Set([SANDBOX, FILES, ...workspace.connections].map(({ id }) => id));
  const declarations = workspace.declarations?.filter(({ connectionId }) => ids.has(connectionId));
  const topicViews = workspace.topicViews?.filter(({ connectionId }) => ids.has(connectionId));
  return { ...workspace, ...(declarations && { declarations }), ...(topicViews && { topicViews }) };
}

/** Removes what a process that was killed in the middle of a save left beside `path`. */
async function sweepUnfinishedSaves(path: string): Promise<void> {
  const folder = dirname(path);
  const unfinished = (await readdir(folder)).filter((name) => name.startsWith(`${basename(path)}.tmp-`));
  await Promise.all(unfinished.map((name) => rm(join(folder, name))));
}

/** The app's workspace, written out in the order in which it changes. */
export class WorkspaceStore {
  /** Why the saved file was not used. */
  problem: RiffleError | undefined;

  private readonly path: string;
  private current = firstWorkspace();
  private savedText: string | undefined;
  /** Set when the file must be left as it is. */
  private refusal: RiffleError | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  private constructor(path: string) {
    this.path = path;
  }

  /** Always gives a workspace to work in, with a `problem` if it is not the saved one. */
  static async open(userDataDir: string): Promise<WorkspaceStore> {
    const store = new WorkspaceStore(workspacePath(userDataDir));
    const [file] = await Promise.all([inspectWorkspace(store.path), sweepUnfinishedSaves(store.path).catch(() => {})]);
    if (file.kind === 'sound') store.current = file.workspace;
    else if (file.kind === 'damaged') await store.setAside(file.error);
    else if (file.kind === 'unusable') store.leaveAlone(file.error);
    store.savedText = workspaceText(store.current);
    return store;
  }

  get workspace(): Workspace {
    return this.current;
  }

  /** Tabs that fail to save are kept, and go out with the next save. */
  saveTabs(tabs: Tabs): Promise<void> {
    return this.keep(tabs);
  }

  saveDeclarations(declarations: WorkspaceDeclaration[]): Promise<void> {
    return this.keep({ declarations });
  }

  saveConnection(connection: SavedConnection): Promise<void> {
    return this.change(({ connections }) => {
      const index = connections.findIndex(({ id }) => id === connection.id);
      return { connections: index < 0 ? [...connections, connection] : connections.with(index, connection) };
    });
  }

  removeConnection(connectionId: string): Promise<void> {
    return this.change(({ connections }) => ({ connections: connections.filter(({ id }) => id !== connectionId) }));
  }

  changeFiles(change: (files: readonly FileSource[]) => FileSource[]): Promise<void> {
    return this.change(({ files = [] }) => ({ files: change(files) }));
  }

  /** Resolves when every change so far is on disk. */
  flush(): Promise<void> {
    return this.inTurn(() => this.write(this.current));
  }

  private async keep(change: Partial<Workspace>): Promise<void> {
    this.current = withoutOrphans({ ...this.current, ...change });
    if (this.refusal) throw this.refusal;
    await this.flush();
  }

  /** A change that fails to save is not made, so the form that asked for it can simply try again. */
  private change(partOf: (workspace: Workspace) => Partial<Workspace>): Promise<void> {
    return this.inTurn(async () => {
      const part = partOf(this.current);
      await this.write(withoutOrphans({ ...this.current, ...part }));
      this.current = withoutOrphans({ ...this.current, ...part });
    });
  }

  private inTurn(task: () => Promise<void>): Promise<void> {
    const done = this.queue.then(task);
    this.queue = done.catch(() => {});
    return done;
  }

  private async write(workspace: Workspace): Promise<void> {
    const text = workspaceText(workspace);
    if (this.refusal || text === this.savedText) return;
    try {
      await savePrivately(this.path, text);
    } catch (error) {
      throw fileError(`save your tabs and connections to ${this.path}`, error);
    }
    this.savedText = text;
  }

  private async setAside(damage: RiffleError): Promise<void> {
    const day = new Date().toISOString().slice(0, 10);
    const aside = this.path.replace(/\.json$/, `.damaged-${day}-${randomUUID().slice(0, 8)}.json`);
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
    this.refusal = new RiffleError('FILE', `${message} It is left as it is, so changes are not being saved.`, { hint });
    this.problem = this.refusal;
  }
}
