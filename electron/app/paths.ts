import { fileURLToPath } from 'node:url';

function built(path: string): string {
  return fileURLToPath(new URL(path, import.meta.url));
}

export const PRELOAD_SCRIPT = built('./preload.cjs');
export const RUN_SCRIPT = built('./run-process.js');
export const RENDERER_FOLDER = built('../renderer');
export const WINDOW_ICON = built('../../packaging/window-icon.png');
