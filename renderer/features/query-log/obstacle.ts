import type { LoggedQuery } from '../../../shared/calls/query-log.ts';

/** Why a query cannot be run again as it stands. `connection` is this workspace's with the query's id. */
export function whyNotAgain(
  { masked, connectionName, settingsKey }: LoggedQuery,
  connection: { readonly settingsKey: string | undefined } | undefined,
): { message: string; hint: string } | undefined {
  if (masked)
    return { message: 'What looked like a secret was kept as ***.', hint: 'Open the query, and type it in again.' };
  if (!connection)
    return {
      message: `${connectionName} is not a connection of this workspace.`,
      hint: 'Open the query, and choose another.',
    };
  if (connection.settingsKey === settingsKey) return undefined;
  return {
    message: `This ran on ${connectionName} with other settings than that connection has here now.`,
    hint: 'Open the query, and check its connection before you run it.',
  };
}
