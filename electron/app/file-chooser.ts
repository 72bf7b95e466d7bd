import { dirname, join } from 'node:path';
import { app, type BrowserWindow, dialog, type FileFilter } from 'electron';

export const ALL_FILES: FileFilter = { name: 'All files', extensions: ['*'] };

/** Path separators, and what Windows forbids in a name. */
const UNSAFE_IN_NAME = /[<>:"/\\|?*\p{Cc}]/gu;

/** A safe name for a file, without the `extension` that it may already have. */
export function fileStem(name: string, extension: RegExp): string {
  return name.replace(UNSAFE_IN_NAME, '_').replace(/^\.+/, '').replace(extension, '');
}

/** Asks for files of one kind, starting in the folder that was chosen last. A cancelled dialog gives `undefined`. */
export class FileChooser {
  private readonly window: BrowserWindow;
  private readonly filters: FileFilter[] | undefined;
  private folder: string | undefined;

  constructor(window: BrowserWindow, filters?: FileFilter[]) {
    this.window = window;
    this.filters = filters;
  }

  async open(title: string, ...properties: 'showHiddenFiles'[]): Promise<string | undefined> {
    return (await this.openAll(title, ...properties))[0];
  }

  async openAll(title: string, ...properties: ('showHiddenFiles' | 'multiSelections')[]): Promise<string[]> {
    const { filePaths } = await dialog.showOpenDialog(this.window, {
      title,
      defaultPath: this.folder,
      filters: this.filters,
      properties: ['openFile', ...properties],
    });
    this.remember(filePaths[0]);
    return filePaths;
  }

  async save(
    title: string,
    name: string,
    firstFolder: 'downloads' | 'documents',
    filters = this.filters,
  ): Promise<string | undefined> {
    const { canceled, filePath } = await dialog.showSaveDialog(this.window, {
      title,
      defaultPath: join(this.folder ?? app.getPath(firstFolder), name),
      filters,
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    });
    return this.remember(canceled || !filePath ? undefined : filePath);
  }

  private remember(path: string | undefined): string | undefined {
    if (path !== undefined) this.folder = dirname(path);
    return path;
  }
}
