import { writeFile } from 'node:fs/promises';
import type { Payload, Volume } from '../../shared/browse.ts';
import type { browseCalls } from '../../shared/calls/browse.ts';
import { RiffleError } from '../../shared/errors.ts';
import { findVolume } from '../browse/volume.ts';
import { openSource } from '../sources/registry.ts';
import { replaceFile } from '../system/replace-file.ts';
import { scoped, within } from '../system/signals.ts';
import type { Handlers } from './dispatcher.ts';
import { FileChooser } from './file-chooser.ts';
import type { Services } from './services.ts';

const VOLUME_PATIENCE = {
  millis: 60_000,
  late: (): Error =>
    new RiffleError('UNREACHABLE', 'The brokers took over a minute to count the records.', {
      hint: 'Choose fewer partitions.',
    }),
};
const EXTENSIONS: Partial<Record<Payload['format'], string>> = { json: 'json', text: 'txt' };

export function browseHandlers({
  window,
  connections,
  runs,
  written,
}: Services): Pick<Handlers, keyof typeof browseCalls> {
  const files = new FileChooser(window);
  return {
    'browse.start': ({ runId, connectionId, request }) =>
      runs.browse(runId, connections.cluster(connectionId), request),
    'browse.show': ({ runId, ...presentation }) => runs.client(runId).call('show', presentation),
    'browse.pause': ({ runId, paused }) => runs.client(runId).call('pause', paused),
    'browse.record': ({ runId, row }) => runs.client(runId).call('record', row),

    async 'browse.saveBytes'({ runId, row, side }) {
      const { partition, offset, [side]: payload } = await runs.client(runId).call('record', row);
      const { bytes, format } = payload;
      if (bytes === null) throw new RiffleError('FILE', `This record's ${side} is null, so it has no bytes to save.`);
      const name = `${partition}-${offset}-${side}.${EXTENSIONS[format] ?? 'bin'}`;
      const filePath = await files.save(`Save the ${side}`, name, 'downloads');
      if (filePath === undefined) return undefined;
      return replaceFile(filePath, (temporaryPath) => writeFile(temporaryPath, bytes).then(() => filePath));
    },

    async 'browse.volume'({ connectionId, topic, partitions, ...chart }) {
      const source = await openSource(connections.cluster(connectionId), written);
      const count = async (signal: AbortSignal): Promise<Volume> =>
        findVolume(await source.timeline?.(topic, partitions, signal), chart);
      try {
        return await scoped([], (signal) => within(count(signal), VOLUME_PATIENCE, signal));
      } finally {
        await source.close();
      }
    },

    'browse.asQuery': async ({ request }) => (await import('../browse-query/as-query.ts')).viewAsQuery(request),
  };
}
