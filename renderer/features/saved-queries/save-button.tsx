import { Bookmark, BookmarkCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { QueryTab } from '../../../shared/workspace.ts';
import { shortcutLabel, useCommand } from '../../lib/commands.ts';
import { IconButton } from '../../ui/button.tsx';
import { useInFront } from '../tabs/in-front.ts';
import { useWorkspace } from '../workspace/store.ts';
import { isSameQuery, saveTab } from './actions.ts';

export function SaveQueryButton({ tab }: { tab: QueryTab }): ReactNode {
  const saved = useWorkspace((state) => state.savedQueries?.find(({ id }) => id === tab.savedId));
  const hasText = tab.text.trim() !== '';
  useCommand('save', () => saveTab(tab), useInFront() && hasText);
  const isCurrent = saved !== undefined && isSameQuery(saved, tab);
  const label = saved ? `${isCurrent ? 'Saved as' : 'Save changes to'} "${saved.title}"` : 'Save query';
  return (
    <IconButton
      icon={isCurrent ? BookmarkCheck : Bookmark}
      className="icon save-query"
      data-state={saved && (isCurrent ? 'saved' : 'changed')}
      label={label}
      title={`${label} (${shortcutLabel('save')})`}
      disabled={!hasText}
      onClick={() => saveTab(tab)}
    />
  );
}
