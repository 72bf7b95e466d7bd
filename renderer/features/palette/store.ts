import { create } from 'zustand';

/** With `sought`, the palette asks which topic to search for that text. */
export const usePalette = create<{ shown?: { readonly sought?: string } }>(() => ({}));

export function openPalette(sought?: string): void {
  usePalette.setState({ shown: { sought } });
}
