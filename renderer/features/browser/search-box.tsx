import { CaseSensitive, Regex, Search, X } from 'lucide-react';
import { type ReactNode, type SubmitEvent, useRef, useState } from 'react';
import type { RecordSearch } from '../../../shared/browse.ts';
import type { TopicTab } from '../../../shared/workspace.ts';
import { shortcutLabel, useCommand } from '../../lib/commands.ts';
import { IconButton, PickerButton } from '../../ui/button.tsx';
import { Menu, MenuToggle } from '../../ui/menu.tsx';
import { updateTab } from '../tabs/actions.ts';
import { useInFront } from '../tabs/in-front.ts';
import { EVERYWHERE, plainSearch } from './request.ts';
import { readRecords } from './store.ts';

const PARTS = { key: 'Key', value: 'Value', headers: 'Headers' } as const;

export function SearchBox({ tab }: { tab: TopicTab }): ReactNode {
  const search = tab.search ?? plainSearch('');
  const { regex, matchCase, within } = search;
  const [draft, setDraft] = useState(search.text);
  const input = useRef<HTMLInputElement>(null);
  useCommand(
    'search',
    () => {
      input.current?.focus();
      input.current?.select();
    },
    useInFront(),
  );

  const change = (part: Partial<RecordSearch>): void => updateTab(tab.id, { search: { ...search, ...part } });
  // An option alone starts no search, but it changes the one that is showing to what the box now holds.
  const setOption = (option: Partial<RecordSearch>): void => change({ ...option, text: search.text && draft });
  const type = (text: string): void => {
    setDraft(text);
    if (!text) change({ text });
  };
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    change({ text: draft });
    readRecords({ ...tab, search: { ...search, text: draft } });
  };
  const togglePart = (part: keyof typeof PARTS): void => {
    const parts = EVERYWHERE.filter((each) => within.includes(each) !== (each === part));
    setOption({ within: parts.length > 0 ? parts : EVERYWHERE });
  };

  const scope = tab.rangeChosen || tab.range.partitions ? 'this range' : 'the whole topic';
  const place = within.length === EVERYWHERE.length ? 'Anywhere' : within.map((part) => PARTS[part]).join(', ');
  return (
    <form className="search-box" onSubmit={submit}>
      <Search />
      <input
        ref={input}
        type="search"
        aria-label="Search records"
        placeholder={`Search ${scope} (${shortcutLabel('search')})`}
        spellCheck={false}
        value={draft}
        onChange={({ target }) => type(target.value)}
        onKeyDown={({ key, nativeEvent }) => key === 'Escape' && !nativeEvent.isComposing && type('')}
      />
      {draft !== search.text && <kbd>Enter</kbd>}
      {draft && <IconButton icon={X} label="Clear the search" onClick={() => type('')} />}
      <IconButton
        icon={CaseSensitive}
        label="Match case"
        aria-pressed={matchCase}
        onClick={() => setOption({ matchCase: !matchCase })}
      />
      <IconButton
        icon={Regex}
        label="Regular expression"
        aria-pressed={regex}
        onClick={() => setOption({ regex: !regex })}
      />
      <Menu trigger={<PickerButton label="Search within" value={place} />}>
        {EVERYWHERE.map((part) => (
          <MenuToggle
            key={part}
            label={PARTS[part]}
            checked={within.includes(part)}
            onSelect={() => togglePart(part)}
          />
        ))}
      </Menu>
    </form>
  );
}
