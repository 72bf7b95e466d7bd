import { basename, dirname, resolve } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import type { SchemaText } from '../../../shared/decoding.ts';
import { RiffleError } from '../../../shared/errors.ts';
import { isFile, type JsonFile, type SchemaFiles } from './schema-files.ts';

/** Every string is matched, so that none is entered halfway. */
const MEMBER = /"(\$ref|\$id)"\s*:\s*("(?:[^"\\]|\\.)*")|"(?:[^"\\]|\\.)*"/g;
const HAS_SCHEME = /^[a-z][a-z\d+.-]+:/i;

function membersNamed(name: string, text: string): { written: string; value: string }[] {
  return [...text.matchAll(MEMBER)].flatMap(([, member, written]) =>
    member === name && written ? [{ written, value: String(JSON.parse(written)) }] : [],
  );
}

/**
 * The same relative `$ref` means another file in each folder, so each file gets one name, and the `$ref`s are changed
 * to it in the text, where numbers keep their digits.
 */
export async function gatherJsonSchema(root: JsonFile, files: SchemaFiles): Promise<SchemaText> {
  const names = new Map<string, string>();
  const references: SchemaText['references'] = [];

  async function include(file: string): Promise<string> {
    const known = names.get(file);
    if (known !== undefined) return known;
    const name = `${names.size + 1}-${basename(file).replace(/[^\w.-]/g, '_')}`;
    names.set(file, name);
    references.push({ name, text: await relink(await files.readJson(file)) });
    return name;
  }

  async function relink({ path: from, text: source }: JsonFile): Promise<string> {
    const ownIds = membersNamed('$id', source).map(({ value }) => `/${value.replace(/#$/, '')}`);
    const changes = new Map<string, string>();
    for (const { written, value } of membersNamed('$ref', source)) {
      const [target = ''] = value.split('#');
      if (target === '' || HAS_SCHEME.test(target) || ownIds.some((id) => id.endsWith(`/${target}`))) continue;
      const file = resolve(dirname(from), percentDecode(target));
      if (!(await isFile(file))) {
        throw new RiffleError('INVALID_SCHEMA', `${from} refers to "${target}", which was not found.`, {
          hint: `Put that schema at ${file}.`,
        });
      }
      changes.set(written, JSON.stringify((await include(file)) + value.slice(target.length)));
    }
    return source.replace(MEMBER, (whole, member: string | undefined, written: string) =>
      member === '$ref' && changes.has(written) ? `"$ref": ${changes.get(written)}` : whole,
    );
  }

  return { type: 'JSON', text: await relink(root), references };
}
