import { dirname, join } from 'node:path';
import { app, type BrowserWindow, dialog } from 'electron';

/** Path separators, and what Windows forbids in a name. */
const UNSAFE_IN_NAME = /[<>:"/\\|?*\p{Cc}]/gu;

/** A safe name for a file, without the `extension` that it may already have. */
export function fileStem(name: string, extension: RegExp): string {
  return name.replace(UNSAFE_IN_NAME, '_').replace(/^\.+/, '').replace(extension, '');
}

/** Gives a function that asks where to save a CSV file, starting in the folder that was chosen last. */
export function exportDialog(window: BrowserWindow): (suggestedName: string) => Promise<string | undefined> {
  let folder: string | undefined;
  return async (suggestedName) => {
    const stem = fileStem(suggestedName, /\.csv$/i) || 'result';
    const { canceled, filePath } = await dialog.showSaveDialog(window, {
      title: 'Export CSV',
      defaultPath: join(folder ?? app.getPath('downloads'), `${stem}.csv`),
      filters: [{ name: 'CSV', extensions: ['csv'] }],
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    });
    if (canceled || !filePath) return undefined;
    folder = dirname(filePath);
    return filePath;
  };
}
