import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import { requireCommand } from '../../scripts/debian.ts';
import { startVirtualDisplay } from '../../scripts/electron/display.ts';

/** Only on Linux is a tool at hand that answers the system's dialogs. */
export const CAN_ANSWER_DIALOGS = process.platform === 'linux';

/** Keeps an app that starts after this, its dialogs and the typing into them off the user's own desktop. */
export async function leaveTheDesktop(): Promise<void> {
  await requireCommand('The test of the packaged app', 'xdotool');
  await startVirtualDisplay();
  delete process.env.WAYLAND_DISPLAY;
  // Over D-Bus, the desktop's portal would show the dialog in place of GTK.
  Object.assign(process.env, { XDG_SESSION_TYPE: 'x11', DBUS_SESSION_BUS_ADDRESS: 'disabled:' });
}

function xdotool(...args: string[]): Promise<unknown> {
  return promisify(execFile)('xdotool', args, { timeout: 20_000 });
}

/** Types `path` into GTK's save dialog, as a user would. With no window manager, the dialog must be given the focus. */
export async function answerSaveDialog(title: string, path: string): Promise<void> {
  const find = ['search', '--onlyvisible', '--name', title];
  await xdotool(...find.toSpliced(1, 0, '--sync'), 'windowfocus', '--sync');
  await xdotool('key', 'ctrl+a', 'type', path);
  // GTK ignores the key until it has looked at the folder that was typed.
  const pressSave = (): Promise<string> =>
    xdotool(...find, 'key', '--window', '0', 'alt+s').then(
      () => 'open',
      () => 'closed',
    );
  await expect.poll(pressSave).toBe('closed');
}
