import { stat } from 'node:fs/promises';
import type { ListedFile } from '../../shared/calls/files.ts';
import { RiffleError } from '../../shared/errors.ts';
import { isUrl } from '../../shared/file-choices.ts';
import type { FileSource } from '../../shared/files.ts';
import { needOfFile } from './local-uses.ts';
import { refuseSecretUrl } from './secret-url.ts';
import type { WorkspaceStore } from './workspace-store.ts';

/** Anything else that is wrong with a file is told when it is read. */
function isMissing(path: string): Promise<boolean> {
  return stat(path).then(
    () => false,
    ({ code }: NodeJS.ErrnoException) => code === 'ENOENT' || code === 'ENOTDIR',
  );
}

/** The workspace's files and URLs. A path gets in only once the user has chosen or dropped it. */
export class FileList {
  private readonly store: WorkspaceStore;
  private readonly granted = new Set<string>();

  constructor(store: WorkspaceStore) {
    this.store = store;
  }

  get all(): readonly FileSource[] {
    return this.store.workspace.files ?? [];
  }

  grant(paths: readonly string[]): readonly string[] {
    for (const path of paths) this.granted.add(path);
    return paths;
  }

  /** Refuses what the window may not have read. */
  check(file: FileSource): void {
    const { path } = file;
    if (/^https?:\/\//i.test(path)) refuseSecretUrl(path);
    else if (this.granted.has(path)) return;
    else if (this.all.some((each) => each.path === path)) this.store.requireAllowed(needOfFile(file));
    else {
      throw new RiffleError('FORBIDDEN', 'Riffle reads only the files that you choose or drop, and HTTP(S) URLs.', {
        hint: 'Choose the file, or give a URL that starts with https://.',
      });
    }
  }

  /** Opens no file and fetches no URL. Nor does it look for one that is withheld, which may lie on a stranger's share. */
  list(): Promise<ListedFile[]> {
    return Promise.all(
      this.all.map(async (file) => {
        const mayLook = !isUrl(file.path) && !this.store.withholds(needOfFile(file));
        return { file, missing: mayLook && (await isMissing(file.path)) };
      }),
    );
  }

  /** Adds the file, or puts it in the place of the one named `replaces`. */
  async save(file: FileSource, replaces?: string): Promise<void> {
    this.check(file);
    await this.store.changeFiles((files) => {
      // Queries match names without regard to case.
      const namesake = files.find(({ name }) => name !== replaces && name.toLowerCase() === file.name.toLowerCase());
      if (namesake) {
        throw new RiffleError('INVALID_SETTINGS', `Another file is already named "${namesake.name}".`, {
          hint: 'Give this one another name.',
        });
      }
      const index = files.findIndex(({ name }) => name === replaces);
      return index < 0 ? [...files, file] : files.with(index, file);
    }, file);
  }

  remove(name: string): Promise<void> {
    return this.store.changeFiles((files) => files.filter((file) => file.name !== name));
  }
}
