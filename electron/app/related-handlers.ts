import { writeFile } from 'node:fs/promises';
import type { relatedCalls } from '../../shared/calls/related-events.ts';
import { RiffleError } from '../../shared/errors.ts';
import { decodeEvent } from '../events/related/decode.ts';
import { eventAt } from '../events/related/one-event.ts';
import { findPrevious } from '../events/related/previous.ts';
import { replaceFile } from '../system/replace-file.ts';
import type { Handlers } from './dispatcher.ts';
import { FileChooser, fileStem } from './file-chooser.ts';
import type { Services } from './services.ts';
import { storeCalls } from './store-calls.ts';

export function relatedHandlers(services: Services): Pick<Handlers, keyof typeof relatedCalls> {
  const { window, connections, runs } = services;
  const { look } = storeCalls(services);
  const files = new FileChooser(window);
  return {
    'event.decode': async (event) => decodeEvent(event),
    async 'event.read'({ connectionId, ...place }) {
      const event = await look(connectionId, (store, signal) => eventAt(store, place, signal));
      if (event) return event;
      throw new RiffleError('UNKNOWN_STREAM', `Revision ${place.revision} of ${place.stream} can no longer be read.`, {
        hint: 'It has been deleted or has expired, or you may not read it.',
      });
    },
    'event.previous': ({ connectionId, ...wanted }) =>
      look(connectionId, (store, signal) => findPrevious(store, wanted, signal)),
    async 'related.start'({ runId, connectionId, relation }) {
      const access = connections.eventAccess(connectionId);
      await runs.lookUp(runId).call('findRelated', access, relation);
    },
    'related.found': ({ runId, start }) => runs.client(runId).call('relatedFound', start),
    async 'event.saveBytes'({ suggestedName, bytes }) {
      const path = await files.save('Save the bytes', fileStem(suggestedName, /$/), 'downloads');
      if (path === undefined) return undefined;
      return replaceFile(path, (temporaryPath) => writeFile(temporaryPath, bytes).then(() => path));
    },
  };
}
