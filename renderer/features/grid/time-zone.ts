import { useCommand } from '../../lib/commands.ts';
import { showTimesInUtc, useTimeZone } from '../../lib/format.ts';
import { useWorkspace } from '../workspace/store.ts';

useWorkspace.subscribe(({ timeZone }) => showTimesInUtc(timeZone === 'UTC'));

export function switchTimeZone(): void {
  useWorkspace.setState(({ timeZone }) => ({ timeZone: timeZone === 'UTC' ? 'local' : 'UTC' }));
}

/** For the window's root, which is drawn again when the zone changes. */
export function useTimeZoneSetting(): void {
  useTimeZone();
  useCommand('timeZone', switchTimeZone);
}
