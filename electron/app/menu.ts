import { Menu, type MenuItemConstructorOptions } from 'electron';
import type { Notify } from '../runs/run-manager.ts';

/** Has no Close Window item, because the page closes a tab on Ctrl/Cmd+W. */
export function applicationMenu(notify: Notify): Menu {
  const adding: MenuItemConstructorOptions[] = [
    // The page takes the keys first, so this only shows them.
    { label: 'Add Files…', accelerator: 'CommandOrControl+O', click: () => notify('files.wanted', { from: 'disk' }) },
    { label: 'Add URL…', click: () => notify('files.wanted', { from: 'url' }) },
  ];
  const first: MenuItemConstructorOptions[] =
    process.platform === 'darwin'
      ? [{ role: 'appMenu' }, { label: 'File', submenu: adding }]
      : [{ label: '&File', submenu: [...adding, { type: 'separator' }, { role: 'quit' }] }];
  return Menu.buildFromTemplate([
    ...first,
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [
        { role: 'resetZoom' },
        { role: 'zoomIn', accelerator: 'CommandOrControl+=' },
        { role: 'zoomOut' },
        { type: 'separator' },
        { role: 'togglefullscreen' },
      ],
    },
  ]);
}
