import type { ReactNode } from 'react';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { saveTabs, useWorkspace } from './store.ts';

export function WorkspaceBanners(): ReactNode {
  const problem = useWorkspace((state) => state.problem);
  const saveError = useWorkspace((state) => state.saveError);
  return (
    <>
      {problem && (
        <Banner tone="warning" {...problem} onDismiss={() => useWorkspace.setState({ problem: undefined })} />
      )}
      {saveError && (
        <Banner tone="error" message={`Your latest changes are not saved. ${saveError.message}`} hint={saveError.hint}>
          <Button onClick={saveTabs}>Save again</Button>
        </Banner>
      )}
    </>
  );
}
