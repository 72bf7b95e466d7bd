import { useEffect, useState } from 'react';
import { useProfiled } from './store.ts';

/** Whether a selected row is shown in the inspector. It gives way to a profile, as both would leave the grid no room. */
export function useInspecting(tabId: string): [inspecting: boolean, set: (inspecting: boolean) => void] {
  const [inspecting, setInspecting] = useState(true);
  const profiled = useProfiled((all) => all[tabId]);
  useEffect(() => {
    if (profiled) setInspecting(false);
  }, [profiled]);
  return [inspecting, setInspecting];
}
