import type { exportCalls, FileFormat } from '../../shared/calls/export.ts';
import type { Handlers } from './dispatcher.ts';
import { FileChooser, fileStem } from './file-chooser.ts';
import type { Services } from './services.ts';

const DATA_EXTENSION = /\.(?:csv|tsv|ndjson|jsonl?|parquet)$/i;

function fileKind(format: FileFormat): { name: string; extensions: [string, ...string[]] } {
  if (format.kind === 'ndjson') return { name: 'NDJSON', extensions: ['ndjson', 'jsonl'] };
  if (format.kind === 'parquet') return { name: 'Parquet', extensions: ['parquet'] };
  return format.separator === '\t' ? { name: 'TSV', extensions: ['tsv', 'csv'] } : { name: 'CSV', extensions: ['csv'] };
}

export function exportHandlers({ window, runs }: Services): Pick<Handlers, keyof typeof exportCalls> {
  const files = new FileChooser(window);
  return {
    async 'run.export'({ runId, suggestedName, ...request }) {
      const kind = fileKind(request.format);
      const name = `${fileStem(suggestedName, DATA_EXTENSION) || 'result'}.${kind.extensions[0]}`;
      const path = await files.save('Export', name, 'downloads', [kind]);
      return path === undefined ? { kind: 'cancelled' } : runs.export(runId, path, request);
    },
    'run.cancelExport': ({ runId }) => runs.cancelExport(runId),
    'result.text': ({ runId, ...request }) => runs.client(runId).call('text', request),
  };
}
