import { Rocket } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { QueryTab } from '../../../shared/workspace.ts';
import { IconButton } from '../../ui/button.tsx';
import type { EditorHandle } from '../editor/editor.tsx';
import { PromoteDialog } from './promote-dialog.tsx';

export function PromoteButton({ tab, target }: { tab: QueryTab; target: EditorHandle['target'] }): ReactNode {
  const [chosen, setChosen] = useState<ReturnType<typeof target>>();
  return (
    <>
      <IconButton icon={Rocket} label="Promote to ksqlDB" onClick={() => setChosen(target())} />
      {chosen && <PromoteDialog tab={tab} target={chosen} onClose={() => setChosen(undefined)} />}
    </>
  );
}
