import { CopyPlus, ListChecks, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { CaseDraft } from '../../../shared/testbench.ts';
import type { TestTab } from '../../../shared/workspace.ts';
import { IconButton, PickerButton } from '../../ui/button.tsx';
import { ConfirmDialog } from '../../ui/confirm-dialog.tsx';
import { Menu, MenuChoice } from '../../ui/menu.tsx';
import { newCase, updateCase, updateTest } from './actions.ts';
import { type Check, verdictOf } from './checks.ts';

interface CasePickerProps {
  readonly tab: TestTab;
  readonly current: CaseDraft;
  readonly checks: readonly Check[];
}

export function CasePicker({ tab: { id, cases }, current, checks }: CasePickerProps): ReactNode {
  const [removing, setRemoving] = useState(false);
  const index = cases.indexOf(current);

  function add(): void {
    const added = newCase({ name: `Case ${cases.length + 1}`, statements: current.statements });
    updateTest(id, () => ({ cases: cases.toSpliced(index + 1, 0, added), caseId: added.id }));
  }

  async function remove(): Promise<undefined> {
    updateTest(id, () => ({ cases: cases.toSpliced(index, 1), caseId: (cases[index + 1] ?? cases[index - 1])?.id }));
  }

  return (
    <>
      <Menu trigger={<PickerButton icon={ListChecks} label="Cases" value={`Case ${index + 1} of ${cases.length}`} />}>
        {cases.map((draft) => (
          <MenuChoice
            key={draft.id}
            label={draft.name}
            detail={verdictOf(draft, checks)}
            chosen={draft === current}
            onSelect={() => updateTest(id, () => ({ caseId: draft.id }))}
          />
        ))}
      </Menu>
      <input
        className="input case-name"
        aria-label="Case name"
        placeholder="What this case shows"
        spellCheck={false}
        value={current.name}
        onChange={({ target }) => updateCase(id, current.id, { name: target.value })}
      />
      <IconButton icon={CopyPlus} label="Add a case with these statements" onClick={add} />
      <IconButton
        icon={Trash2}
        label="Remove this case"
        disabled={cases.length === 1}
        onClick={() => setRemoving(true)}
      />
      {removing && (
        <ConfirmDialog
          title={`Remove "${current.name}"?`}
          description="Its statements and records leave this tab. No saved file changes."
          action="Remove"
          onConfirm={remove}
          onClose={() => setRemoving(false)}
        />
      )}
    </>
  );
}
