import { readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { SchemaText } from '../../../shared/decoding.ts';
import { isFile, isObject, type JsonFile, type SchemaFiles } from './schema-files.ts';

const NAMED_TYPES = ['record', 'error', 'enum', 'fixed'];
const UNNAMED_TYPES = ['null', 'boolean', 'int', 'long', 'float', 'double', 'bytes', 'string', 'array', 'map'];

/** For a file whose extension does not say. JSON Schema has none of these types, and is never a list. */
export function isAvro(json: unknown): boolean {
  return Array.isArray(json) || (isObject(json) && NAMED_TYPES.includes(String(json.type)));
}

/** Adds the full names that a type defines, and those that it uses. */
function collectNames(type: unknown, namespace: string, names: { defined: Set<string>; used: Set<string> }): void {
  const full = (name: string, within: string): string => (name.includes('.') || !within ? name : `${within}.${name}`);
  if (typeof type === 'string' && !UNNAMED_TYPES.includes(type)) names.used.add(full(type, namespace));
  if (Array.isArray(type)) for (const member of type) collectNames(member, namespace, names);
  if (!isObject(type)) return;
  if (NAMED_TYPES.includes(String(type.type))) {
    const name = full(String(type.name), typeof type.namespace === 'string' ? type.namespace : namespace);
    names.defined.add(name);
    const fields = Array.isArray(type.fields) ? type.fields.filter(isObject).map((field) => field.type) : [];
    collectNames(fields, name.split('.').slice(0, -1).join('.'), names);
  } else collectNames([type.type, type.items, type.values], namespace, names);
}

/** Such as `Address.avsc` or `acme.geo.postal-address.avsc`. */
function isNamedAfter(file: string, fullName: string): boolean {
  const plain = (text: string): string => text.toLowerCase().replace(/[-_]/g, '');
  return `.${plain(fullName)}.avsc`.endsWith(`.${plain(file)}`);
}

/** Avro has no imports, so a type that is used and not defined is sought in the file beside it that has its name. */
export async function gatherAvro(root: JsonFile, files: SchemaFiles): Promise<SchemaText> {
  const folder = dirname(root.path);
  const defined = new Set<string>();
  const references: SchemaText['references'] = [];
  async function visit({ json }: JsonFile): Promise<void> {
    const used = new Set<string>();
    collectNames(json, '', { defined, used });
    for (const name of used) {
      if (defined.has(name)) continue;
      defined.add(name);
      const file = (await readdir(folder)).find((each) => isNamedAfter(each, name));
      if (file === undefined || !(await isFile(join(folder, file)))) continue;
      const referred = await files.readJson(join(folder, file));
      await visit(referred);
      references.push({ name, text: referred.text });
    }
  }
  await visit(root);
  return { type: 'AVRO', text: root.text, references };
}
