import { existsSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { app } from 'electron';
import type { WorkspaceStatus, workspaceCalls } from '../../shared/calls/workspaces.ts';
import { FILES } from '../../shared/connections.ts';
import { RiffleError, toErrorInfo } from '../../shared/errors.ts';
import type { SecretStore } from '../secrets/secret-store.ts';
import { TaskQueue } from '../system/task-queue.ts';
import { WORKSPACE_EXTENSION } from '../workspace/arguments.ts';
import { Workspaces } from '../workspace/workspaces.ts';
import type { Handlers } from './dispatcher.ts';
import { ALL_FILES, FileChooser } from './file-chooser.ts';
import { showRecentWorkspaces } from './menu.ts';
import { PAGE_URL } from './page-session.ts';
import type { Services } from './services.ts';

/** Polled, as a watcher loses a file that git replaces, and sees nothing on a network's disk. */
const DISK_CHECK_MS = 2000;

export interface WorkspaceWindow {
  readonly handlers: Pick<Handlers, keyof typeof workspaceCalls>;
  /** For a file that the system or a native menu asks for. */
  open(path: string): void;
  /** The page is one workspace's and main's is another's, so its calls must not be acted on. */
  isSwitching(): boolean;
}

export function workspaceWindow(services: Services, secrets: SecretStore): WorkspaceWindow {
  const { window, userDataDir, store, connections, runs, writes, snapshots, notify } = services;
  const page = window.webContents;
  const chooser = new FileChooser(window, [{ name: 'Riffle workspace', extensions: ['riffle'] }, ALL_FILES]);
  const switches = new TaskQueue();
  let switching = false;
  let shown: WorkspaceStatus | undefined;

  const workspaces = new Workspaces(userDataDir, store, secrets, async () => {
    writes.turnAllOff();
    await runs.closeRuns();
    connections.dropAll();
    await Promise.all([FILES, ...store.workspace.connections].map(({ id }) => snapshots.dropOf(id)));
  });

  function switchBy(change: () => Promise<void>): Promise<void> {
    return switches.run(async () => {
      switching = true;
      try {
        await change();
        // A new page has nothing of the last workspace, and starts as the app does: with nothing running.
        await new Promise<void>((resolve) => {
          page.once('did-navigate', () => resolve());
          void page.loadURL(PAGE_URL).catch(() => resolve());
        });
      } finally {
        switching = false;
      }
    });
  }

  async function open(path: string | undefined): Promise<void> {
    await switches.settled();
    if (await workspaces.isOpen(path)) await store.checkDisk();
    else await switchBy(() => workspaces.open(path));
  }

  function openOrTell(path: string): void {
    open(path).catch((error: unknown) => notify('workspace.openFailed', { error: toErrorInfo(error) }));
  }

  async function askForName(title: string, name: string): Promise<string | undefined> {
    const chosen = await chooser.save(title, `${name}.riffle`, 'documents');
    if (chosen === undefined || WORKSPACE_EXTENSION.test(chosen)) return chosen;
    const path = `${chosen}.riffle`;
    if (!existsSync(path)) return path;
    // The dialog asked about another name.
    throw new RiffleError('FILE', `${path} exists already.`, { hint: 'To replace it, give its whole name.' });
  }

  function showStatus(): void {
    const { status } = store;
    if (window.isDestroyed() || isDeepStrictEqual(status, shown)) return;
    if (!isDeepStrictEqual(status.recent, shown?.recent) || status.path !== shown?.path) {
      window.setTitle(status.path === undefined ? 'Riffle' : `${status.name} – Riffle`);
      if (process.platform === 'darwin') window.setRepresentedFilename(status.path ?? '');
      if (status.path !== undefined) app.addRecentDocument(status.path);
      showRecentWorkspaces({ paths: status.recent.flatMap(({ path }) => path ?? []), open: openOrTell });
    }
    shown = status;
    if (!switching) notify('workspace.status', status);
  }
  store.onStatus = showStatus;
  showStatus();
  window.on('page-title-updated', (event) => event.preventDefault());
  const checking = setInterval(() => store.checkDisk(), DISK_CHECK_MS);
  window.once('closed', () => clearInterval(checking));

  return {
    open: openOrTell,
    isSwitching: () => switching,
    handlers: {
      'workspace.load': async () => {
        // Changes that were kept aside go into the file if they now can. If not, the page must not seem to show the file.
        const saveError = await store.flush().then(() => undefined, toErrorInfo);
        return {
          workspace: store.workspace,
          status: store.status,
          problem: store.problem && toErrorInfo(store.problem),
          saveError,
        };
      },
      'workspace.saveTabs': (tabs) => store.saveTabs(tabs),
      'workspace.new': async () => {
        const path = await askForName('New workspace', 'Untitled');
        if (path !== undefined) await switchBy(() => workspaces.create(path));
      },
      'workspace.open': async () => {
        const path = await chooser.open('Open workspace');
        if (path !== undefined) await open(path);
      },
      'workspace.saveAs': async () => {
        const path = await askForName('Save workspace as', store.place.path ? store.place.name : 'Untitled');
        if (path === undefined) return;
        await workspaces.saveAs(path);
        await store.flush();
      },
      'workspace.openRecent': async ({ path }) => {
        if (store.status.recent.some((place) => place.path === path)) return open(path);
        throw new RiffleError('FORBIDDEN', 'That workspace is not among the recent ones.', { hint: 'Choose Open.' });
      },
      'workspace.reload': () => switchBy(() => workspaces.reload()),
      'workspace.allow': ({ keys }) => store.allow(keys),
    },
  };
}
