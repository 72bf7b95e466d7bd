import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { RiffleError } from '../../shared/errors.ts';
import { type Workspace, workspaceSchema } from '../../shared/workspace.ts';
import { fileError } from '../system/file-error.ts';

const VERSION = 1;

const versionSchema = z.object({ version: z.number().int().positive() });

type WorkspaceFile =
  | { readonly kind: 'missing' }
  | { readonly kind: 'sound'; readonly workspace: Workspace }
  /** `unusable` may be perfectly good: a newer Riffle wrote it, or it cannot be read just now. */
  | { readonly kind: 'damaged' | 'unusable'; readonly error: RiffleError };

export function workspacePath(userDataDir: string): string {
  return join(userDataDir, 'workspace.json');
}

export function workspaceText(workspace: Workspace): string {
  return `${JSON.stringify({ version: VERSION, ...workspace }, null, 2)}\n`;
}

function describeDamage(error: unknown): string {
  const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
  return issue ? `${z.core.toDotPath(issue.path) || 'top level'}: ${issue.message}` : 'not valid JSON';
}

function parseWorkspace(bytes: Buffer, path: string): WorkspaceFile {
  try {
    const content: unknown = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
    const { version } = versionSchema.parse(content);
    if (version === VERSION) return { kind: 'sound', workspace: workspaceSchema.parse(content) };
    const message = `${path} was saved by a newer Riffle (format ${version}; this one reads format ${VERSION}).`;
    return { kind: 'unusable', error: new RiffleError('FILE', message, { hint: 'Update Riffle to open it.' }) };
  } catch (cause) {
    const hint = 'Repair the file, or open the app, which sets it aside.';
    const error = new RiffleError('FILE', `${path} is damaged (${describeDamage(cause)}).`, { hint, cause });
    return { kind: 'damaged', error };
  }
}

export async function inspectWorkspace(path: string): Promise<WorkspaceFile> {
  try {
    return parseWorkspace(await readFile(path), path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return { kind: 'missing' };
    return { kind: 'unusable', error: fileError(`read ${path}`, error) };
  }
}

/** What the app last saved. Changes nothing on disk, so it is safe while the app is open. */
export async function readWorkspace(userDataDir: string): Promise<Workspace> {
  const file = await inspectWorkspace(workspacePath(userDataDir));
  if (file.kind === 'missing') return { connections: [], tabs: [] };
  if (file.kind === 'sound') return file.workspace;
  throw file.error;
}
