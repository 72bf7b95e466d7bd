import { buildIfStale } from '../build.ts';
import { ROOT } from '../root.mjs';
import { type AppCommand, commandFor } from './command.ts';
import { findElectron } from './find.ts';

/** Fetches, builds and starts all that the app needs, and gives the command that opens it. */
export async function prepareApp(): Promise<AppCommand> {
  await buildIfStale('app', 'renderer');
  return commandFor(await findElectron(), ROOT);
}
