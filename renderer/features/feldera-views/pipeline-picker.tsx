import type { ReactNode } from 'react';
import type { QueryTab } from '../../../shared/workspace.ts';
import { useReply } from '../../lib/use-reply.ts';
import { PickerButton } from '../../ui/button.tsx';
import { Menu, MenuChoice } from '../../ui/menu.tsx';
import { updateTab } from '../tabs/actions.ts';

/** The server is asked only once the menu is open. */
function Choices({ tab }: { tab: QueryTab }): ReactNode {
  const reply = useReply('feldera.pipelines', { connectionId: tab.connectionId });
  if (!reply?.ok || reply.value.length === 0) {
    const note = !reply ? 'Loading…' : reply.ok ? 'The server has no pipelines.' : reply.error.message;
    return <p className="menu-item muted">{note}</p>;
  }
  return reply.value.map(({ name, deployment }) => (
    <MenuChoice
      key={name}
      label={name}
      detail={deployment}
      chosen={name === tab.pipeline}
      onSelect={() => updateTab(tab.id, { pipeline: name })}
    />
  ));
}

export function PipelinePicker({ tab }: { tab: QueryTab }): ReactNode {
  return (
    <Menu trigger={<PickerButton label="Pipeline" value={tab.pipeline ?? 'Choose a pipeline'} />}>
      <Choices tab={tab} />
    </Menu>
  );
}
