import { BrowserWindow, nativeTheme, screen } from 'electron';
import { PAGE_URL } from './page-session.ts';
import { PRELOAD_SCRIPT, WINDOW_ICON } from './paths.ts';
import type { WindowSize } from './window-size.ts';

/** The page's `--surface` token, which shows before its first paint and while the window is resized. */
function backgroundColor(): string {
  return nativeTheme.shouldUseDarkColors ? '#17191d' : '#ffffff';
}

export function createWindow(size: WindowSize | undefined): BrowserWindow {
  const room = screen.getPrimaryDisplay().workAreaSize;
  const window = new BrowserWindow({
    title: 'Riffle',
    icon: WINDOW_ICON,
    width: size ? Math.min(size.width, room.width) : 1280,
    height: size ? Math.min(size.height, room.height) : 800,
    minWidth: 900,
    minHeight: 600,
    backgroundColor: backgroundColor(),
    webPreferences: {
      preload: PRELOAD_SCRIPT,
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
      // Chromium would otherwise keep no compiled code until the second start, and use it only from the third.
      v8CacheOptions: 'bypassHeatCheck',
    },
  });
  if (size?.maximized) window.maximize();
  const followTheme = (): void => window.setBackgroundColor(backgroundColor());
  nativeTheme.on('updated', followTheme);
  window.once('closed', () => nativeTheme.off('updated', followTheme));

  const page = window.webContents;
  page.setWindowOpenHandler(() => ({ action: 'deny' }));
  page.on('will-frame-navigate', (event) => {
    if (!event.isMainFrame || event.url !== PAGE_URL) event.preventDefault();
  });
  return window;
}
