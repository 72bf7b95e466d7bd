import { Search } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useMemo, useState } from 'react';
import { commandInfo } from '../../../shared/commands.ts';
import { groupDigits } from '../../../shared/wording.ts';
import { availableCommands, isShortcut, runCommand, useCommandsPaused } from '../../lib/commands.ts';
import { ColourShape } from '../connections/colour.tsx';
import { Keycaps } from './keycaps.tsx';
import { matching } from './matching.ts';
import { offeredItems, type PaletteItem } from './sources.ts';

const PER_GROUP = 50;
const STEPS: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 };

/** Tabs are listed by name instead. */
const UNLISTED = /^(palette|tab\d|lastTab)$/;

function commandItems(): PaletteItem[] {
  return availableCommands()
    .filter((command) => !UNLISTED.test(command))
    .map((command) => {
      const { label, keys } = commandInfo(command);
      return { group: 'Commands', label, keys, open: () => runCommand(command) };
    });
}

function searchesFor(sought: string, items: readonly PaletteItem[]): PaletteItem[] {
  return items.flatMap(({ search, ...item }) => (search ? [{ ...item, open: () => search(sought) }] : []));
}

function useItems(sought: string | undefined): readonly PaletteItem[] {
  const [commands] = useState(commandItems);
  const [offered, setOffered] = useState<readonly PaletteItem[]>([]);
  useEffect(() => void offeredItems().then(setOffered), []);
  return useMemo(
    () => (sought === undefined ? [...commands, ...offered] : searchesFor(sought, offered)),
    [commands, offered, sought],
  );
}

function reveal(option: HTMLElement | null): void {
  option?.scrollIntoView({ block: 'nearest' });
}

interface PaletteProps {
  /** Lists only the topics, to search one for this text. */
  readonly sought?: string;
  readonly onClose: (chosen?: PaletteItem) => void;
}

export function Palette({ sought, onClose }: PaletteProps): ReactNode {
  useCommandsPaused();
  const id = useId();
  const items = useItems(sought);
  const prompt =
    sought === undefined ? 'Find a command, tab, topic or query' : `Choose a topic to search for ${sought}`;
  const [text, setText] = useState('');
  const [index, setIndex] = useState(0);
  const groups = useMemo(() => matching(items, text, PER_GROUP), [items, text]);
  const shown = groups.flatMap((group) => group.items);
  const current = shown[index];

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing) return;
    const step = STEPS[event.key];
    if (step) setIndex(Math.max(0, Math.min(index + step, shown.length - 1)));
    else if (event.key === 'Enter' && current) onClose(current);
    else if (isShortcut(event.nativeEvent, 'palette') && !event.repeat) onClose();
    else return;
    event.preventDefault();
  };

  const option = (item: PaletteItem): ReactNode => {
    const place = shown.indexOf(item);
    const { icon: Icon, label, detail, colour, keys } = item;
    return (
      // biome-ignore lint/a11y/useKeyWithClickEvents: the box above takes the keys
      <div
        key={place}
        id={`${id}-${place}`}
        ref={item === current ? reveal : undefined}
        role="option"
        tabIndex={-1}
        aria-selected={item === current}
        onPointerMove={() => setIndex(place)}
        onClick={() => onClose(item)}
      >
        {Icon && <Icon />}
        <span className="truncate">{label}</span>
        {colour && <ColourShape colour={colour} />}
        <span className="muted truncate fill">{detail}</span>
        {keys && <Keycaps keys={keys} />}
      </div>
    );
  };

  return (
    <Dialog.Root open onOpenChange={() => onClose()}>
      <Dialog.Portal>
        <Dialog.Overlay className="backdrop" />
        <Dialog.Content
          className="floating dialog palette"
          aria-describedby={undefined}
          onKeyDown={onKeyDown}
          onCloseAutoFocus={(event) => event.preventDefault()}
        >
          <Dialog.Title hidden>Command palette</Dialog.Title>
          <div className="palette-search">
            <Search />
            <input
              role="combobox"
              aria-label={prompt}
              placeholder={prompt}
              aria-autocomplete="list"
              aria-expanded={shown.length > 0}
              aria-controls={id}
              aria-activedescendant={current && `${id}-${index}`}
              spellCheck={false}
              value={text}
              onChange={(event) => {
                setText(event.target.value);
                setIndex(0);
              }}
            />
          </div>
          <div id={id} className="palette-list" role="listbox" aria-label="Matches" hidden={shown.length === 0}>
            {groups.map(({ name, items: listed, more }) => (
              // biome-ignore lint/a11y/useSemanticElements: a listbox holds no fieldset
              <div key={name} role="group" aria-label={name}>
                <p className="caption" aria-hidden>
                  {name}
                  {more > 0 && <span>{groupDigits(more)} more: type to narrow</span>}
                </p>
                {listed.map(option)}
              </div>
            ))}
          </div>
          {shown.length === 0 && (
            <p className="palette-empty muted" role="status">
              Nothing matches. A connection's topics and streams are listed once it is expanded in the sidebar.
            </p>
          )}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
