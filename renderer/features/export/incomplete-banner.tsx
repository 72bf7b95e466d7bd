import type { ReactNode } from 'react';
import { Banner } from '../../ui/banner.tsx';

export function IncompleteBanner({ shortfalls }: { shortfalls: readonly string[] }): ReactNode {
  return (
    shortfalls.length > 0 && <Banner tone="warning" message={`The result is incomplete. ${shortfalls.join(' ')}`} />
  );
}
