import { createContext, type ReactNode, use, useRef, useState } from 'react';
import { Panel, type PanelProps, type PanelSize } from 'react-resizable-panels';
import { useWorkspace } from './store.ts';

const SETTLE_MS = 200;
const SEPARATOR_IN_USE = ':scope > :is([data-separator="active"], [data-separator]:focus)';

/** The tab whose panels these are. Those outside any tab are the window's. */
export const PanelOwner = createContext<string | undefined>(undefined);

function savedSize(tabId: string | undefined, name: string): number | undefined {
  const { tabs, layout } = useWorkspace.getState();
  return (tabId === undefined ? layout : tabs.find(({ id }) => id === tabId)?.panels)?.[name];
}

function saveSize(tabId: string | undefined, name: string, size: number): void {
  if (size === savedSize(tabId, name)) return;
  useWorkspace.setState(({ tabs, layout }) =>
    tabId === undefined
      ? { layout: { ...layout, [name]: size } }
      : { tabs: tabs.map((tab) => (tab.id === tabId ? { ...tab, panels: { ...tab.panels, [name]: size } } : tab)) },
  );
}

/** A panel that the workspace keeps at the size which the user gave it. One such panel to a separator is enough. */
export function SavedPanel({ name, defaultSize, ...rest }: PanelProps & { name: string }): ReactNode {
  const tabId = use(PanelOwner);
  const inPixels = rest.groupResizeBehavior === 'preserve-pixel-size' || typeof defaultSize === 'number';
  const [saved] = useState(() => savedSize(tabId, name));
  const element = useRef<HTMLDivElement>(null);
  const settling = useRef<number>(undefined);

  const onResize = (size: PanelSize, _: unknown, before: PanelSize | undefined): void => {
    // A smaller window squeezes panels too, which must not change a file that is kept in git.
    if (!before || !element.current?.parentElement?.querySelector(SEPARATOR_IN_USE)) return;
    clearTimeout(settling.current);
    const rounded = Math.round(inPixels ? size.inPixels : size.asPercentage);
    settling.current = window.setTimeout(() => saveSize(tabId, name, rounded), SETTLE_MS);
  };
  const size = saved === undefined ? defaultSize : `${saved}${inPixels ? 'px' : '%'}`;
  return <Panel {...rest} defaultSize={size} elementRef={element} onResize={onResize} />;
}
