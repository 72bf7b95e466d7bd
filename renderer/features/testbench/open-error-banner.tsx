import type { ReactNode } from 'react';
import { Banner } from '../../ui/banner.tsx';
import { useOpenError } from './actions.ts';

export function OpenErrorBanner(): ReactNode {
  const error = useOpenError((state) => state.error);
  return error && <Banner tone="error" {...error} onDismiss={() => useOpenError.setState({ error: undefined })} />;
}
