import { writeFile } from 'node:fs/promises';
import type { relatedCalls } from '../../shared/calls/related-events.ts';
import { replaceFile } from '../system/replace-file.ts';
import type { Handlers } from './dispatcher.ts';
import { FileChooser, fileStem } from './file-chooser.ts';
import type { Services } from './services.ts';

export function relatedHandlers({ window }: Services): Pick<Handlers, keyof typeof relatedCalls> {
  const files = new FileChooser(window);
  return {
    'event.decode': async (event) => (await import('../events/related/decode.ts')).decodeEvent(event),
    async 'event.saveBytes'({ suggestedName, bytes }) {
      const path = await files.save('Save the bytes', fileStem(suggestedName, /$/), 'downloads');
      if (path === undefined) return undefined;
      return replaceFile(path, (temporaryPath) => writeFile(temporaryPath, bytes).then(() => path));
    },
  };
}
