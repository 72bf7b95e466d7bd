import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { BrowserWindow } from 'electron';
import { z } from 'zod';
import { savePrivately } from '../system/save-whole.ts';

const FILE_NAME = 'window.json';

/** Its position is left to the system, since the screen that it was on may have gone. */
const sizeSchema = z.object({ width: z.int().positive(), height: z.int().positive(), maximized: z.boolean() });
export type WindowSize = z.infer<typeof sizeSchema>;

export function readWindowSize(userDataDir: string): Promise<WindowSize | undefined> {
  return readFile(join(userDataDir, FILE_NAME), 'utf8')
    .then((text) => sizeSchema.parse(JSON.parse(text)))
    .catch(() => undefined);
}

/** Gives what saves the size that the window had as it closed. */
export function watchWindowSize(window: BrowserWindow, userDataDir: string): () => Promise<void> {
  let size: WindowSize | undefined;
  window.on('close', () => {
    const { width, height } = window.getNormalBounds();
    size = { width, height, maximized: window.isMaximized() };
  });
  return async () => {
    if (size) await savePrivately(join(userDataDir, FILE_NAME), JSON.stringify(size));
  };
}
