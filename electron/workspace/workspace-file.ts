import { createHash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { FILES, SANDBOX } from '../../shared/connections.ts';
import { RiffleError } from '../../shared/errors.ts';
import { LIMITS, limitError } from '../../shared/limits.ts';
import { type Workspace, workspaceSchema } from '../../shared/workspace.ts';
import { fileError } from '../system/file-error.ts';
import { describeDamage } from './damage.ts';
import { type Spellings, withFullPaths, withRelativePaths } from './local-paths.ts';

/** Every change to the format raises it, as an older Riffle would drop what it does not know. */
export const VERSION = 1;

/** In a named file, text under these names is a list of its lines, which git can compare and merge. */
const TEXT_MEMBERS = new Set(['text', 'base', 'statements', 'inputs', 'outputs']);

const headSchema = z.object({ version: z.number().int().positive(), changedFrom: z.string().optional() });

/** A merge can leave an entry twice, and a change to one would then overwrite the other. */
const contentSchema = workspaceSchema.superRefine((workspace, context) => {
  for (const list of ['tabs', 'connections', 'savedQueries'] as const) {
    const ids = new Set<string>(list === 'connections' ? [SANDBOX.id, FILES.id] : []);
    for (const [index, { id }] of (workspace[list] ?? []).entries()) {
      if (ids.has(id)) context.addIssue({ code: 'custom', path: [list, index, 'id'], message: 'This id is taken' });
      ids.add(id);
    }
  }
});

interface SoundFile {
  readonly kind: 'sound';
  readonly workspace: Workspace;
  readonly spellings: Spellings;
  readonly digest: string;
  /** Of changes that were kept aside: the digest of the file that they were made to. */
  readonly changedFrom?: string;
}

/** A `newer` or an `unreadable` file may be perfectly good. */
type WorkspaceFile = SoundFile | { kind: 'missing' | 'damaged' | 'newer' | 'unreadable'; error: RiffleError };

export function workspacePath(userDataDir: string): string {
  return join(userDataDir, 'workspace.json');
}

export function digestOf(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex').slice(0, 32);
}

export function workspaceText(workspace: Workspace, changedFrom?: string): string {
  return `${JSON.stringify({ version: VERSION, changedFrom, ...workspace }, null, 2)}\n`;
}

/** The same workspace gives the same text, wherever its folder lies and whichever tab is in front. */
export function sharedText(workspace: Workspace, path: string, spellings?: Spellings): string {
  // The schema puts the members in one order.
  const { activeTabId, connections, ...rest } = workspaceSchema.parse(withRelativePaths(workspace, path, spellings));
  const asLines = (name: string, value: unknown): unknown =>
    TEXT_MEMBERS.has(name) && typeof value === 'string' && value.includes('\n') ? value.split('\n') : value;
  return `${JSON.stringify({ version: VERSION, connections, ...rest }, asLines, 2)}\n`;
}

function joinLines(name: string, value: unknown): unknown {
  const isLines = TEXT_MEMBERS.has(name) && Array.isArray(value) && value.every((line) => typeof line === 'string');
  return isLines ? value.join('\n') : value;
}

function decode(bytes: Buffer): string {
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)];
  return new TextDecoder(encoding, { fatal: true }).decode(bytes);
}

async function parseWorkspace(bytes: Buffer, path: string): Promise<WorkspaceFile> {
  let text: string | undefined;
  try {
    text = decode(bytes);
    const content: unknown = JSON.parse(text, joinLines);
    const { version, changedFrom } = headSchema.parse(content);
    if (version === VERSION)
      return {
        kind: 'sound',
        ...withFullPaths(contentSchema.parse(content), path),
        digest: digestOf(bytes),
        changedFrom,
      };
    const message = `${path} was saved by a newer Riffle (format ${version}; this one reads format ${VERSION}).`;
    return { kind: 'newer', error: new RiffleError('FILE', message, { hint: 'Update Riffle to open it.' }) };
  } catch (cause) {
    const fault =
      text === undefined || text.includes('\0')
        ? `line ${
            bytes
              .toString()
              .split(/[\ufffd\0]/, 1)[0]
              ?.split('\n').length
          }: not UTF-8 text`
        : await describeDamage(text, cause);
    const hint = 'Repair it in a text editor, and open it again.';
    return { kind: 'damaged', error: new RiffleError('FILE', `${path} is damaged (${fault}).`, { hint, cause }) };
  }
}

/** Nothing, if there is no such file. */
export async function readBytes(path: string): Promise<Buffer | undefined> {
  const found = await stat(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
  });
  if (!found) return undefined;
  if (!found.isFile()) throw new Error('it is not an ordinary file');
  if (found.size > LIMITS.workspaceSize.max) throw limitError('workspaceSize', path);
  return readFile(path);
}

export async function inspectWorkspace(path: string): Promise<WorkspaceFile> {
  try {
    const bytes = await readBytes(path);
    if (bytes) return await parseWorkspace(bytes, path);
    const hint = 'It may have been moved, or be on another branch or disk.';
    return { kind: 'missing', error: new RiffleError('FILE', `There is no workspace at ${path}.`, { hint }) };
  } catch (error) {
    return { kind: 'unreadable', error: fileError(`read ${path}`, error) };
  }
}

/** Changes nothing on disk, so it is safe while the app is open. */
export async function readNamedWorkspace(path: string): Promise<Workspace> {
  const file = await inspectWorkspace(path);
  if (file.kind === 'sound') return file.workspace;
  throw file.error;
}

/** The default workspace, which is empty until the app has saved it. */
export async function readWorkspace(userDataDir: string): Promise<Workspace> {
  const file = await inspectWorkspace(workspacePath(userDataDir));
  if (file.kind === 'missing') return { connections: [], tabs: [] };
  if (file.kind === 'sound') return file.workspace;
  throw file.error;
}
