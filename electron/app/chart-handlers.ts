import { writeFile } from 'node:fs/promises';
import type { chartCalls } from '../../shared/calls/charts.ts';
import { replaceFile } from '../system/replace-file.ts';
import type { Handlers } from './dispatcher.ts';
import { FileChooser, fileStem } from './file-chooser.ts';
import type { Services } from './services.ts';

export function chartHandlers({ window, runs }: Services): Pick<Handlers, keyof typeof chartCalls> {
  const pictures = new FileChooser(window, [{ name: 'PNG', extensions: ['png'] }]);
  return {
    'chart.draw': ({ runId, drawing }) => runs.client(runId).call('chart', drawing),
    'chart.records': ({ runId, pick }) => runs.client(runId).call('chartRecords', pick),
    async 'chart.savePng'({ suggestedName, png }) {
      const name = `${fileStem(suggestedName, /\.png$/i) || 'chart'}.png`;
      const path = await pictures.save('Save the chart as PNG', name, 'downloads');
      if (path === undefined) return undefined;
      return replaceFile(path, async (temporaryPath) => {
        await writeFile(temporaryPath, png, { flush: true });
        return path;
      });
    },
  };
}
