import { readFile } from 'node:fs/promises';
import { fileError } from '../../system/file-error.ts';
import type { Snapshot } from '../snapshot.ts';
import type { Manifest } from './manifest.ts';
import { PartReader } from './part-reader.ts';
import { fieldNamesOf, tableOf } from './table.ts';

export function openSnapshot(manifest: Manifest): Snapshot {
  return {
    summary: manifest.summary,
    fieldNames: fieldNamesOf(manifest),
    table: async (wanted) => tableOf(manifest, wanted),
    async *records(signal) {
      for (const part of manifest.parts) {
        const bytes = await readFile(part.path).catch((error: unknown) => {
          throw fileError('read a snapshot', error);
        });
        for (const batch of new PartReader(part, bytes, manifest.places).batches()) {
          signal.throwIfAborted();
          yield batch;
        }
      }
    },
  };
}
