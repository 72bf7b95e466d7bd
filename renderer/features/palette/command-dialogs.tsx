import './palette.css';
import { type ReactNode, useState } from 'react';
import { flushSync } from 'react-dom';
import { useCommand } from '../../lib/commands.ts';
import { returnFocus } from '../../lib/focus-trail.ts';
import { Palette } from './palette.tsx';
import { ShortcutSheet } from './shortcut-sheet.tsx';
import type { PaletteItem } from './sources.ts';
import { openPalette, usePalette } from './store.ts';

export function CommandDialogs(): ReactNode {
  const palette = usePalette(({ shown }) => shown);
  const [sheet, setSheet] = useState(false);
  useCommand('palette', () => openPalette());
  useCommand('shortcuts', () => setSheet(true));
  const closePalette = (chosen?: PaletteItem): void => {
    // The palette holds on to the focus until it is gone, and what was chosen may move the focus on.
    flushSync(() => usePalette.setState({ shown: undefined }));
    returnFocus();
    chosen?.open();
  };
  if (palette) return <Palette sought={palette.sought} onClose={closePalette} />;
  return sheet && <ShortcutSheet onClose={() => setSheet(false)} />;
}
