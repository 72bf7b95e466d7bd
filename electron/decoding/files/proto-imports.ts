import { dirname, join, resolve } from 'node:path';
import type { SchemaText } from '../../../shared/decoding.ts';
import { isFile, type SchemaFiles } from './schema-files.ts';

/** Comments and other strings are matched too, so that an import inside one is passed over. */
const IMPORT =
  /\bimport\s*(?:public|weak)?\s*(["'])(.*?)\1|\/\/.*|\/\*[\s\S]*?\*\/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g;
const BUILT_IN = 'google/protobuf/';

function withAncestors(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [folder, ...withAncestors(dirname(folder))];
}

/** An import's path starts from a root that no file names, so it is tried from the file's folder and each one above. */
export async function gatherProtobuf(path: string, text: string, files: SchemaFiles): Promise<SchemaText> {
  const named = new Set<string>();
  const references: SchemaText['references'] = [];
  async function visit(from: string, source: string): Promise<void> {
    for (const [, , name] of source.matchAll(IMPORT)) {
      if (name === undefined || named.has(name)) continue;
      named.add(name);
      if (name.startsWith(BUILT_IN)) continue;
      const candidates = [path, from].flatMap((file) =>
        withAncestors(dirname(resolve(file))).map((root) => join(root, name)),
      );
      const exists = await Promise.all(candidates.map(isFile));
      const found = candidates.find((candidate, index) => exists[index] && candidate !== resolve(from));
      // Compiling reports it, unless it is built in or serves only options and services.
      if (found === undefined) continue;
      const imported = await files.read(found);
      await visit(found, imported);
      references.push({ name, text: imported });
    }
  }
  await visit(path, text);
  return { type: 'PROTOBUF', text, references };
}
