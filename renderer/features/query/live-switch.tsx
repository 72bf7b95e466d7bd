import type { ReactNode } from 'react';
import type { QueryTab } from '../../../shared/workspace.ts';
import { updateTab } from '../tabs/actions.ts';
import { LiveToggle } from './toolbar-switch.tsx';

export function LiveSwitch({ tab: { id, range } }: { tab: Pick<QueryTab, 'id' | 'range'> }): ReactNode {
  return (
    <LiveToggle
      title="Keep reading as new records arrive"
      checked={range.to.kind === 'live'}
      onChange={(live) => updateTab(id, { range: { ...range, to: { kind: live ? 'live' : 'present' } } })}
    />
  );
}
