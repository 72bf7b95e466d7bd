import { z } from 'zod';
import type { fileCalls } from '../../shared/calls/files.ts';
import { FILES } from '../../shared/connections.ts';
import { EXAMPLE_FILE_NAME, writeExampleFile } from '../welcome/example-file.ts';
import type { FileList } from '../workspace/file-list.ts';
import { DROP_CHANNEL } from './channels.ts';
import type { Handlers } from './dispatcher.ts';
import type { EditorKnowledge } from './editor-knowledge.ts';
import { ALL_FILES, FileChooser } from './file-chooser.ts';
import type { Services } from './services.ts';

const DATA_FILES = {
  name: 'Data files',
  extensions: ['csv', 'tsv', 'txt', 'json', 'jsonl', 'ndjson', 'parquet', 'gz'],
};

export function fileHandlers(
  { window, userDataDir, runs, snapshots, notify }: Services,
  files: FileList,
  knowledge: EditorKnowledge,
): Pick<Handlers, keyof typeof fileCalls> {
  const chooser = new FileChooser(window, [DATA_FILES, ALL_FILES]);

  // Only the preload script has this channel, and it takes each path from a file that the system gave the page.
  window.webContents.ipc.on(DROP_CHANNEL, (_, dropped: unknown) => {
    const { data: paths } = z.array(z.string().min(1)).safeParse(dropped);
    if (paths) notify('files.dropped', { paths: files.grant(paths) });
  });

  function announce(): void {
    notify('files.changed', { files: [...files.all] });
    knowledge.forgetFiles();
  }

  return {
    'files.choose': async ({ several }) =>
      files.grant(
        await (several ? chooser.openAll('Add files', 'multiSelections') : chooser.openAll('Locate the file')),
      ),
    'files.list': () => files.list(),
    'files.preview': ({ runId, file }) => {
      files.check(file);
      return runs.once(runId, (client) => client.call('previewFile', file));
    },
    'files.save': async ({ file, replaces }) => {
      const earlier = files.all.find(({ name }) => name === replaces);
      await files.save(file, replaces);
      announce();
      if (earlier && JSON.stringify(earlier) !== JSON.stringify(file)) await snapshots.dropOf(FILES.id, earlier.name);
    },
    'files.addExample': async () => {
      const file = await writeExampleFile(userDataDir);
      files.grant([file.path]);
      // Someone else's workspace has it in their folder.
      const earlier = files.all.find(({ name, path }) => name === file.name && path.endsWith(EXAMPLE_FILE_NAME));
      await files.save(file, earlier?.name);
      announce();
    },
    'files.remove': async ({ name }) => {
      await files.remove(name);
      announce();
      await snapshots.dropOf(FILES.id, name);
    },
  };
}
