import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const WORKSPACE_EXTENSION = /\.riffle$/i;

/** The workspace that the app's arguments name. Linux's file managers may give it as a URL. */
export function workspaceIn(args: readonly string[], workingDirectory: string): string | undefined {
  const named = args.findLast((each) => !each.startsWith('-') && WORKSPACE_EXTENSION.test(each));
  if (named === undefined) return undefined;
  return named.startsWith('file:///') ? fileURLToPath(named) : resolve(workingDirectory, named);
}
