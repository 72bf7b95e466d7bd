import type { ReactNode } from 'react';
import { keysLabel } from '../../lib/commands.ts';

export function Keycaps({ keys }: { keys: string }): ReactNode {
  return (
    <span className="keycaps">
      {keys.split(', ').map((each) => (
        <kbd key={each}>{keysLabel(each)}</kbd>
      ))}
    </span>
  );
}
