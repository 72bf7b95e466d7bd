import type { ListedFile } from '../../../shared/calls/files.ts';
import type { Contents } from '../connections/rows.ts';

export function fileContents(files: readonly ListedFile[]): Contents {
  return ({ filtered, matches, add }) => {
    const matching = files.filter(({ file }) => matches(file.name));
    for (const listed of matching) add({ kind: 'file', listed }, 2, listed.file.name);
    if (files.length === 0 && !filtered) add({ kind: 'noFiles' });
    else if (matching.length === 0) add({ kind: 'note', text: 'No file matches' });
  };
}
