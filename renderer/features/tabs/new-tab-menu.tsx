import { Braces, ChevronDown, Clapperboard, ClipboardCheck, FolderOpen, SquareTerminal } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../../ui/button.tsx';
import { Menu, MenuAction } from '../../ui/menu.tsx';
import { openFluentExample } from '../fluent/actions.ts';
import { openBlankTest, openExampleTest, openTestFile } from '../testbench/actions.ts';
import { openBlankTab } from './actions.ts';

export function NewTabMenu(): ReactNode {
  return (
    <Menu trigger={<IconButton icon={ChevronDown} label="More kinds of tab" />}>
      <MenuAction icon={SquareTerminal} label="New query" onSelect={() => openBlankTab()} />
      <MenuAction icon={Braces} label="New Fluent query" onSelect={openFluentExample} />
      <MenuAction icon={ClipboardCheck} label="New test" onSelect={openBlankTest} />
      <MenuAction icon={FolderOpen} label="Open a test file…" onSelect={openTestFile} />
      <MenuAction icon={Clapperboard} label="Example test: movies" onSelect={openExampleTest} />
    </Menu>
  );
}
