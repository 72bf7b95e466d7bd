import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { produceCalls } from '../../shared/calls/produce.ts';
import type { Producing } from '../produce/producing.ts';
import type { Handlers } from './dispatcher.ts';
import { ALL_FILES, FileChooser } from './file-chooser.ts';
import type { Services } from './services.ts';

const FILTERS = [{ name: 'JSON lines', extensions: ['ndjson', 'jsonl', 'json'] }, ALL_FILES];

export function produceHandlers(services: Services): Pick<Handlers, keyof typeof produceCalls> {
  const { window, userDataDir, store, connections, runs, writes, written, notify } = services;
  const jobsFolder = join(userDataDir, 'resends');
  const files = new FileChooser(window, FILTERS);
  let loading: Promise<Producing> | undefined;
  let chosenPath = '';

  function load(): Promise<Producing> {
    loading ??= import('../produce/producing.ts').then(({ openProducing }) =>
      openProducing({
        jobsFolder,
        written,
        notify,
        settings: (connectionId) => connections.cluster(connectionId),
        name: (connectionId) =>
          store.workspace.connections.find(({ id }) => id === connectionId)?.name ?? 'the Sandbox',
        permit: (connectionId) => writes.permit(connectionId),
      }),
    );
    return loading;
  }

  // What cannot be removed now is swept at the next start.
  window.webContents.on('did-navigate', () => loading?.then(({ resends }) => resends.releaseAll()).catch(() => {}));

  return {
    'produce.send': async (draft) => (await load()).send(draft),
    'produce.outline': async (input) => (await load()).outline(input),
    'produce.encodings': async (input) => (await load()).encodings(input),
    'resend.fixResult': async ({ setId, runId, origin }) => {
      // The tab's next search is another client, so its records cannot get mixed in.
      const [client, status] = [runs.client(runId), runs.status(runId)];
      return (await load()).fixResult(setId, origin, {
        status,
        records: (...range) => client.call('records', ...range),
      });
    },
    'resend.chooseFile': async () => {
      const path = await files.open('Produce from a file');
      if (path === undefined) return undefined;
      const lines = await (await load()).guessLines(path);
      chosenPath = path;
      return { name: basename(path), lines };
    },
    'resend.fixFile': async ({ setId, origin, reading }) => (await load()).fixFile(setId, origin, chosenPath, reading),
    'resend.preview': async ({ setId, plan }) => (await load()).resends.preview(setId, plan),
    'resend.start': async ({ setId, plan }) => (await load()).resends.start(setId, plan),
    'resend.release': async ({ setId }) => (await load()).resends.release(setId),
    // The window asks at every start, and mostly there is nothing to load the codecs for.
    'resend.jobs': async () => {
      const folders = await readdir(jobsFolder).catch(() => []);
      return loading || folders.length > 0 ? (await load()).resends.statuses : [];
    },
    'resend.pause': async ({ jobId }) => (await load()).resends.pause(jobId),
    'resend.resume': async ({ jobId }) => (await load()).resends.resume(jobId),
    'resend.discard': async ({ jobId }) => (await load()).resends.discard(jobId),
  };
}
