import type { LocalUse } from '../../shared/calls/workspaces.ts';
import { rulesOf } from '../../shared/connection-kinds.ts';
import { savedConnectionSchema } from '../../shared/connection-schema.ts';
import type { SavedConnection } from '../../shared/connections.ts';
import { isUrl } from '../../shared/file-choices.ts';
import type { FileSource } from '../../shared/files.ts';
import type { Workspace } from '../../shared/workspace.ts';
import { digestOf } from './workspace-file.ts';

/** Of all that decides where a connection leads, and as whom. */
export function settingsKey(connection: SavedConnection): string {
  // The schema puts the members in one order.
  const { name, colour, ...settings } = savedConnectionSchema.parse(connection);
  return digestOf(JSON.stringify(settings));
}

export function settingsKeys({ connections }: Workspace): Record<string, string> {
  return Object.fromEntries(connections.map((each) => [each.id, settingsKey(each)]));
}

/** All of them, as a familiar address may be reached by way of another. */
function addressesOf(connection: SavedConnection): string {
  const own = rulesOf(connection).address(connection);
  if (connection.kind !== 'kafka') return own;
  const { proxy, addressMap = [], registry, sasl } = connection;
  const tokenUrl = sasl?.mechanism === 'OAUTHBEARER' && sasl.tokenUrl;
  return [own, proxy?.address, ...addressMap.map(({ local }) => local), registry?.url, tokenUrl]
    .filter(Boolean)
    .join(', ');
}

/** Keys and AWS credentials sign the user in as a saved password does, so they too are bound to the settings. */
export function needOfConnection(connection: SavedConnection): LocalUse | undefined {
  const uses = rulesOf(connection)
    .certificates(connection)
    .flatMap((tls) => Object.values(tls ?? {}).filter(Boolean));
  if (connection.kind === 'kafka' && connection.sasl?.mechanism === 'AWS_MSK_IAM') uses.push('Your AWS credentials');
  if (uses.length === 0) return undefined;
  return { key: settingsKey(connection), user: `${connection.name}, at ${addressesOf(connection)}`, uses };
}

export function needOfFile({ name, path }: FileSource): LocalUse | undefined {
  return isUrl(path) ? undefined : { key: digestOf(path), user: `The file "${name}"`, uses: [path] };
}

export function localUses({ connections, files = [] }: Workspace): LocalUse[] {
  return [...connections.map(needOfConnection), ...files.map(needOfFile)].filter((use) => use !== undefined);
}
