import { join, resolve } from 'node:path';
import { app, type BrowserWindow, dialog, ipcMain, Menu, safeStorage, session } from 'electron';
import { SANDBOX } from '../../shared/connections.ts';
import { type ErrorInfo, toErrorInfo } from '../../shared/errors.ts';
import { QueryLog } from '../query-log/query-log.ts';
import { type Notify, RunManager } from '../runs/run-manager.ts';
import { WriteGate } from '../runs/write-gate.ts';
import { WrittenStore } from '../sandbox/written-store.ts';
import { SecretStore } from '../secrets/secret-store.ts';
import { SnapshotRegister } from '../snapshot/register.ts';
import { openWriter } from '../sources/registry.ts';
import { sweepTemporaryFolders } from '../system/temporary-folder.ts';
import { workspaceIn } from '../workspace/arguments.ts';
import { defaultUserDataDir } from '../workspace/user-data.ts';
import { WorkspaceStore } from '../workspace/workspace-store.ts';
import { CALL_CHANNEL, EVENT_CHANNEL } from './channels.ts';
import { Connections } from './connections.ts';
import { dispatch } from './dispatcher.ts';
import { createHandlers } from './handlers.ts';
import { LazyTracing } from './lazy-tracing.ts';
import { applicationMenu } from './menu.ts';
import { PAGE_URL, preparePageSession, registerPageScheme } from './page-session.ts';
import { spawnRun } from './spawn-run.ts';
import { createWindow } from './window.ts';
import { readWindowSize, watchWindowSize } from './window-size.ts';
import { workspaceWindow } from './workspace-handlers.ts';

const SWITCHING: ErrorInfo = { code: 'INTERRUPTED', message: 'Another workspace was being opened.' };

/** The page has yet to draw when it has loaded, and a starting process would compete with it. */
const WARM_UP_DELAY_MS = 400;

function finishBeforeQuitting(finish: () => Promise<unknown>): void {
  // By now the window has closed, so the page's last save has arrived.
  app.once('will-quit', (event) => {
    event.preventDefault();
    void finish().finally(() => app.exit());
  });
}

function bringForward(window: BrowserWindow): void {
  if (window.isDestroyed()) return;
  if (window.isMinimized()) window.restore();
  window.focus();
}

/** The workspace that the system asked for last, until there is a window to open it. */
let wanted = workspaceIn(process.argv.slice(1), process.cwd());
let onWanted = (path: string | undefined): void => {
  wanted = path ?? wanted;
};

async function start(userDataDir: string): Promise<void> {
  // macOS names a file that was double-clicked just before the app is ready.
  if (process.platform === 'darwin') await app.whenReady();
  const first = wanted;
  const [store, secrets, size] = await Promise.all([
    WorkspaceStore.open(userDataDir, first),
    SecretStore.open(userDataDir, safeStorage),
    readWindowSize(userDataDir),
    app.whenReady(),
  ]);
  preparePageSession(session.defaultSession);
  Menu.setApplicationMenu(applicationMenu((name, event) => notify(name, event)));

  const window = createWindow(size);
  const saveWindowSize = watchWindowSize(window, userDataDir);
  const page = window.webContents;
  const written = new WrittenStore();
  const notify: Notify = (name, event) => {
    if (!page.isDestroyed()) page.send(EVENT_CHANNEL, name, event);
  };
  const tracing = new LazyTracing(userDataDir, notify);
  const connections = new Connections(
    store,
    secrets,
    written,
    (connectionId) => {
      writes.clusterChanged(connectionId);
      void snapshots.dropOf(connectionId);
    },
    (access, connectionId) => tracing.openStore(access, connectionId),
  );
  const runs: RunManager = new RunManager(tracing.listeningTo(spawnRun), notify, {
    written,
    sandboxEvents: () => connections.events(SANDBOX.id),
    neighbour: async (name) => connections.neighbour(name),
  });
  const writes: WriteGate = new WriteGate({
    openWriter: (connectionId, signal) => openWriter(connections.cluster(connectionId), written, signal),
    onSwitch: (connectionId, allowed) => notify('connection.writesChanged', { connectionId, allowed }),
    onCreate: (connectionId) => notify('connection.topicsChanged', { connectionId }),
  });
  void sweepTemporaryFolders();
  const snapshots = new SnapshotRegister(join(userDataDir, 'snapshots'), () => notify('snapshots.changed', {}));
  const queryLog = new QueryLog(userDataDir, () => notify('queryLog.changed', {}));
  const services = {
    window,
    userDataDir,
    store,
    connections,
    runs,
    writes,
    written,
    snapshots,
    queryLog,
    tracing,
    notify,
  };
  const workspace = workspaceWindow(services, secrets);
  const handlers = createHandlers(services, workspace);

  ipcMain.handle(CALL_CHANNEL, ({ sender, senderFrame }, name: unknown, input: unknown) => {
    // A save that is sent as the page unloads can outlive its frame.
    const fromOwnPage = sender === page && (senderFrame === null || senderFrame.url === PAGE_URL);
    if (workspace.isSwitching()) return { ok: false, error: SWITCHING };
    return dispatch(handlers, { fromOwnPage, name, input });
  });
  finishBeforeQuitting(() => {
    connections.close();
    return Promise.allSettled([
      store.flush(),
      saveWindowSize(),
      runs.shutDown().finally(() => Promise.all([queryLog.flush(), tracing.finish(), snapshots.close()])),
    ]);
  });

  page.once('did-finish-load', () => {
    setTimeout(() => runs.warmUp(), WARM_UP_DELAY_MS);
    onWanted = (path) => {
      bringForward(window);
      if (path !== undefined) workspace.open(path);
    };
    if (wanted !== first) onWanted(wanted);
  });
  // Chromium reports a failed load itself, and a reload or a quit may well cut this one short.
  window.loadURL(PAGE_URL).catch(() => {});
}

const userDataDir = resolve(app.commandLine.getSwitchValue('user-data-dir') || defaultUserDataDir());
app.setPath('userData', userDataDir);

// The lock belongs to the user-data folder, so no two processes ever write one workspace.
if (app.requestSingleInstanceLock()) {
  app.on('second-instance', (_, args, workingDirectory) => onWanted(workspaceIn(args.slice(1), workingDirectory)));
  app.on('open-file', (event, path) => {
    event.preventDefault();
    onWanted(path);
  });
  // Chromium would otherwise look for a proxy on the network.
  app.commandLine.appendSwitch('no-proxy-server');
  registerPageScheme();
  start(userDataDir).catch((error: unknown) => {
    dialog.showErrorBox('Riffle could not start', toErrorInfo(error).message);
    app.exit(1);
  });
} else {
  if (wanted === undefined) console.error(`Riffle is already open on ${userDataDir}.`);
  app.quit();
}
