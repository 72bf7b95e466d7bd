import { type ReactNode, useState } from 'react';
import { withTypedSecrets } from '../../../shared/typed-secrets.ts';
import { listNames } from '../../../shared/wording.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { reloadWorkspace, saveWorkspaceAs, showDialog } from './actions.ts';
import { saveTabs, useWorkspace } from './store.ts';

export function WorkspaceBanners(): ReactNode {
  const problem = useWorkspace((state) => state.problem);
  const crash = useWorkspace((state) => state.crash);
  const saveError = useWorkspace((state) => state.saveError);
  const fileError = useWorkspace((state) => state.fileError);
  const { name, changedOnDisk, withheld } = useWorkspace((state) => state.status);
  const saveAs = <Button onClick={saveWorkspaceAs}>Save as…</Button>;
  return (
    <>
      {crash && <Banner tone="warning" {...crash} onDismiss={() => useWorkspace.setState({ crash: undefined })} />}
      {fileError && (
        <Banner tone="error" {...fileError} onDismiss={() => useWorkspace.setState({ fileError: undefined })} />
      )}
      {problem && (
        <Banner tone="warning" {...problem} onDismiss={() => useWorkspace.setState({ problem: undefined })} />
      )}
      {changedOnDisk && (
        <Banner
          tone="warning"
          message={`"${name}" has changed on disk, and Riffle will not write over it.`}
          hint="Your own changes are kept aside meanwhile."
        >
          <Button onClick={reloadWorkspace}>Reload</Button>
          {saveAs}
        </Banner>
      )}
      {saveError && (
        <Banner tone="error" message={`Your latest changes are not saved. ${saveError.message}`} hint={saveError.hint}>
          <Button onClick={saveTabs}>Save again</Button>
          {saveAs}
        </Banner>
      )}
      {withheld.length > 0 && (
        <Banner
          tone="info"
          message="This workspace names files or credentials on your computer."
          hint="Riffle uses none of them until you allow it."
        >
          <Button onClick={() => showDialog('review')}>Review…</Button>
        </Banner>
      )}
      <TypedPasswords />
    </>
  );
}

/** A named file is saved as the user types, so Save As is not the only way for a password to get in. */
function TypedPasswords(): ReactNode {
  const names = useWorkspace((state) => (state.status.path === undefined ? '' : listNames(withTypedSecrets(state))));
  const [dismissed, setDismissed] = useState('');
  if (!names || names === dismissed) return null;
  return (
    <Banner
      tone="warning"
      message={`There seems to be a password in ${names}, and so in this workspace's file.`}
      hint="Remove it before you share or commit the file."
      onDismiss={() => setDismissed(names)}
    />
  );
}
