import type { LucideIcon } from 'lucide-react';
import { useEffect, useEffectEvent } from 'react';
import type { ConnectionColour } from '../../../shared/connection-colours.ts';

export interface PaletteItem {
  /** The heading that it is listed under, such as "Saved queries". */
  readonly group: string;
  readonly label: string;
  /** Shown beside the label, and searched too. */
  readonly detail?: string;
  /** Of the connection that it belongs to. */
  readonly colour?: ConnectionColour;
  readonly icon?: LucideIcon;
  readonly keys?: string;
  /** Called once the palette has closed, and the focus is back where it was. */
  readonly open: () => void;
  /** Opens it with a search for the text. */
  readonly search?: (text: string) => void;
}

type Source = () => readonly PaletteItem[] | Promise<readonly PaletteItem[]>;

const sources = new Set<Source>();

/** Offers items for as long as the caller is mounted. `source` is asked when the palette opens, and contacts no server. */
export function usePaletteItems(source: Source): void {
  const ask = useEffectEvent(source);
  useEffect(() => {
    const own: Source = () => ask();
    sources.add(own);
    return () => void sources.delete(own);
  }, []);
}

export async function offeredItems(): Promise<PaletteItem[]> {
  return (await Promise.all([...sources].map((source) => source()))).flat();
}
