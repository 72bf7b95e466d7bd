import { useEffect, useEffectEvent } from 'react';
import { COMMANDS, type Command, type CommandInfo } from '../../shared/commands.ts';

const IS_MAC = navigator.platform.startsWith('Mac');

export function shortcutLabel(command: Command): string {
  const { keys = '' }: CommandInfo = COMMANDS[command];
  return keys.replace('Mod', IS_MAC ? 'Cmd' : 'Ctrl');
}

export function isShortcut(event: KeyboardEvent, command: Command): boolean {
  const keys = shortcutLabel(command).toLowerCase().split('+');
  return (
    event.key.toLowerCase() === keys.at(-1) &&
    event.metaKey === keys.includes('cmd') &&
    event.ctrlKey === keys.includes('ctrl') &&
    event.shiftKey === keys.includes('shift') &&
    !event.altKey
  );
}

/** Works anywhere in the window but a dialog, ahead of the editor's and the grid's own keys. */
export function useCommand(command: Command, action: () => void, enabled = true): void {
  const act = useEffectEvent(action);
  useEffect(() => {
    if (!enabled) return;
    const onKeyDown = (event: KeyboardEvent): void => {
      if (!isShortcut(event, command) || (event.target as Element).closest('[role$="dialog"]')) return;
      event.preventDefault();
      event.stopPropagation();
      act();
    };
    window.addEventListener('keydown', onKeyDown, true);
    return () => window.removeEventListener('keydown', onKeyDown, true);
  }, [command, enabled]);
}
