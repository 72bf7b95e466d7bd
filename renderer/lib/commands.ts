import { useEffect, useEffectEvent } from 'react';
import { COMMAND_IDS, type Command, commandInfo } from '../../shared/commands.ts';
import { presses } from './keys.ts';

const IS_MAC = navigator.platform.startsWith('Mac');

/** What each command would do now. Of several, the latest to be offered acts. */
const offers = new Set<{ readonly command: Command; readonly act: () => void }>();
let openModals = 0;
let menuIsStale = false;

export function keysLabel(keys: string): string {
  return keys.replaceAll('Mod', IS_MAC ? 'Cmd' : 'Ctrl');
}

export function shortcutLabel(command: Command): string {
  return keysLabel(commandInfo(command).keys ?? '');
}

export function isShortcut(event: KeyboardEvent, command: Command): boolean {
  return commandInfo(command).keys !== undefined && presses(event, shortcutLabel(command));
}

export function availableCommands(): Command[] {
  const offered = new Set([...offers].map(({ command }) => command));
  return COMMAND_IDS.filter((command) => offered.has(command));
}

export function runCommand(command: Command): void {
  [...offers].findLast((offer) => offer.command === command)?.act();
}

/** One call for all the changes of a render. */
function updateMenu(): void {
  if (menuIsStale) return;
  menuIsStale = true;
  queueMicrotask(() => {
    menuIsStale = false;
    void window.riffle.call('menu.enable', { commands: openModals > 0 ? [] : availableCommands() });
  });
}

/** Offers the command to the keyboard, the palette and the menu. */
export function useCommand(command: Command, action: () => void, enabled = true): void {
  const act = useEffectEvent(action);
  useEffect(() => {
    if (!enabled) return;
    const offer = { command, act: () => act() };
    offers.add(offer);
    updateMenu();
    return () => {
      offers.delete(offer);
      updateMenu();
    };
  }, [command, enabled]);
}

/** For a modal dialog: nothing behind it may be set off. */
export function useCommandsPaused(): void {
  useEffect(() => {
    openModals++;
    updateMenu();
    return () => {
      openModals--;
      updateMenu();
    };
  }, []);
}

/** Keys work anywhere in the window but a dialog, ahead of the editor's and the grid's own. */
export function watchCommands(): void {
  const onKeyDown = (event: KeyboardEvent): void => {
    if (openModals > 0 || event.isComposing) return;
    const command = availableCommands().find((each) => !commandInfo(each).ownKeys && isShortcut(event, each));
    if (!command) return;
    // This also keeps the press from macOS's menu, which would act on it a second time.
    event.preventDefault();
    if ((event.target as Element).closest('[role$="dialog"]')) return;
    event.stopPropagation();
    if (!event.repeat || commandInfo(command).repeats) runCommand(command);
  };
  window.addEventListener('keydown', onKeyDown, true);
  window.riffle.on('menu.chosen', ({ command }) => {
    if (openModals === 0) runCommand(command);
  });
}
