import type { ReactNode } from 'react';
import type { StreamTab } from '../../../shared/workspace.ts';
import { LoadingState } from '../../ui/states.tsx';

export function StreamTabView({ tab }: { tab: StreamTab }): ReactNode {
  return <LoadingState label={tab.stream} />;
}
