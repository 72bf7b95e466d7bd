import { z } from 'zod';
import { type FilePreview, type FileSource, fileSourceSchema } from '../files.ts';
import { id } from './fields.ts';

/** A path in any of these must be one that the user chose or dropped, or one that the workspace has. */
export const fileCalls = {
  'files.choose': z.object({ several: z.boolean() }),
  'files.list': z.object({}),
  /** Stopped by `run.close`. */
  'files.preview': z.object({ runId: id, file: fileSourceSchema }),
  /** `replaces` is the name that the file has had so far. */
  'files.save': z.object({ file: fileSourceSchema, replaces: z.string().optional() }),
  /** Writes the welcome tab's file, and adds it. */
  'files.addExample': z.object({}),
  'files.remove': z.object({ name: z.string() }),
};

export interface ListedFile {
  readonly file: FileSource;
  readonly missing: boolean;
}

export interface FileOutputs {
  /** None where the user cancelled. */
  'files.choose': readonly string[];
  'files.list': readonly ListedFile[];
  'files.preview': FilePreview;
}

export interface FileEvents {
  'files.changed': { files: FileSource[] };
  'files.dropped': { paths: readonly string[] };
}
