import { createContext, use } from 'react';

export const InFrontContext = createContext(false);

/** A tab that is behind another stays mounted, but pulls no rows and takes no keys or drags. */
export function useInFront(): boolean {
  return use(InFrontContext);
}
