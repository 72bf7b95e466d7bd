import { z } from 'zod';
import type { SchemaFile, SchemaVersion } from '../decoding.ts';
import { id, index } from './fields.ts';

const ofSubject = z.object({ connectionId: id, subject: z.string().min(1) });

export const schemaCalls = {
  'schema.subjects': z.object({ connectionId: id }),
  'schema.versions': ofSubject,
  'schema.version': ofSubject.extend({ version: index }),
  /** Main asks for the path. */
  'schema.openFile': z.object({}),
};

export interface SchemaOutputs {
  /** `undefined` if the connection has no registry. */
  'schema.subjects': readonly string[] | undefined;
  'schema.versions': readonly number[];
  'schema.version': SchemaVersion;
  /** Unless the user cancelled. */
  'schema.openFile': SchemaFile | undefined;
}
