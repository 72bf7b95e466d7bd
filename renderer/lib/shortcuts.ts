import { useEffect, useEffectEvent } from 'react';

const IS_MAC = navigator.platform.startsWith('Mac');

/** `Mod` is Cmd on macOS and Ctrl elsewhere. docs/app.md lists these. */
const SHORTCUTS = {
  run: 'Mod+Enter',
  stop: 'Mod+.',
  exportCsv: 'Mod+Shift+E',
  profile: 'Mod+Shift+P',
  saveTest: 'Mod+S',
  addFiles: 'Mod+O',
  newTab: 'Mod+T',
  closeTab: 'Mod+W',
  reopenTab: 'Mod+Shift+T',
  renameTab: 'F2',
  nextTab: 'Ctrl+Tab',
  previousTab: 'Ctrl+Shift+Tab',
  findTopic: 'Mod+P',
  search: 'Mod+F',
  goTo: 'Mod+G',
  copy: 'Mod+C',
} as const;

type Command = keyof typeof SHORTCUTS;

export function shortcutLabel(command: Command): string {
  return SHORTCUTS[command].replace('Mod', IS_MAC ? 'Cmd' : 'Ctrl');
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
export function useShortcut(command: Command, action: () => void, enabled = true): void {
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
