import { readFile, stat } from 'node:fs/promises';
import { RiffleError } from '../../../shared/errors.ts';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import { lineAndColumn } from '../../../shared/wording.ts';
import { blankComments } from '../../serdes/json/tree.ts';
import { fileError } from '../../system/file-error.ts';
import { fileText } from '../../system/text-file.ts';

export interface JsonFile {
  readonly path: string;
  readonly text: string;
  /** Only to find names in: its numbers are rounded. */
  readonly json: unknown;
}

export async function isFile(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined))?.isFile() ?? false;
}

/** Reads the files of one schema, which share its limits. */
export class SchemaFiles {
  private count = 0;
  private size = 0;

  async read(path: string): Promise<string> {
    if (this.count++ > LIMITS.schemaReferences.max) throw limitError('schemaReferences', 'The schema');
    const bytes = await this.readBytes(path).catch((error: unknown) => {
      throw fileError(`read ${path}`, error);
    });
    const hint = "Choose the schema's source, an .avsc, .proto or .json file, saved as UTF-8.";
    const text = fileText(bytes, path, hint).replace(/\r\n?/g, '\n');
    if (text.trim() === '')
      throw new RiffleError('INVALID_SCHEMA', `${path} is empty.`, { hint: 'Choose another file.' });
    return text;
  }

  async readJson(path: string): Promise<JsonFile> {
    const text = blankComments(await this.read(path));
    try {
      return { path, text, json: JSON.parse(text) };
    } catch (error) {
      const cause = (error as Error).message.replace(
        /in JSON at position (\d+).*/,
        (_, at) => `at ${lineAndColumn(text, Number(at))}`,
      );
      throw new RiffleError('INVALID_SCHEMA', `${path} is not JSON: ${cause}.`, {
        hint: 'Avro schemas and JSON Schemas are JSON. A Protobuf schema needs the extension .proto.',
      });
    }
  }

  private async readBytes(path: string): Promise<Buffer> {
    const found = await stat(path);
    if (!found.isFile()) throw new RiffleError('FILE', `${path} is not a file.`, { hint: 'Choose a schema file.' });
    this.size += found.size;
    if (this.size > LIMITS.schemaFileSize.max) throw limitError('schemaFileSize', path);
    return readFile(path);
  }
}

export function isObject(json: unknown): json is Readonly<Record<string, unknown>> {
  return typeof json === 'object' && json !== null && !Array.isArray(json);
}
