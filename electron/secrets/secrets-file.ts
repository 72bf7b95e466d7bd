import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { RiffleError } from '../../shared/errors.ts';
import { fileError } from '../system/file-error.ts';
import { savePrivately } from '../system/save-whole.ts';

const VERSION = 1;

const entrySchema = z.object({
  owner: z.string(),
  name: z.string(),
  /** Absent where there was no keyring: the entry then only says that a secret must be asked for again. */
  sealed: z.base64().optional(),
});
export type SecretEntry = z.infer<typeof entrySchema>;

export async function readSecretsFile(path: string): Promise<SecretEntry[]> {
  const text = await readFile(path, 'utf8').catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw fileError(`read ${path}`, error);
  });
  if (text === undefined) return [];
  try {
    const content: unknown = JSON.parse(text);
    const { version } = z.object({ version: z.number() }).parse(content);
    if (version === VERSION) return z.object({ secrets: z.array(entrySchema) }).parse(content).secrets;
  } catch {
    throw new RiffleError('FILE', `${path} is damaged. Delete it to start afresh.`);
  }
  throw new RiffleError('FILE', `${path} was saved by a newer Riffle.`);
}

export async function writeSecretsFile(path: string, entries: readonly SecretEntry[]): Promise<void> {
  const secrets = entries.map(({ owner, name, sealed }) => ({ owner, name, sealed }));
  const text = `${JSON.stringify({ version: VERSION, secrets }, null, 2)}\n`;
  await savePrivately(path, text).catch((error: unknown) => {
    throw fileError(`save your passwords to ${path}`, error);
  });
}
