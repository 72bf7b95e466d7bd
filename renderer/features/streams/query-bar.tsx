import { Cog, RefreshCw, Search } from 'lucide-react';
import { type ReactNode, useEffect, useId, useRef } from 'react';
import type { FoundStreams, StreamQuery } from '../../../shared/calls/streams.ts';
import { useCommand } from '../../lib/commands.ts';
import { formatDuration, formatTime } from '../../lib/format.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Choice, Suggestions } from '../../ui/choice.tsx';
import { useInFront } from '../tabs/in-front.ts';

const MINUTE = 60_000;
const PERIODS = [5, 15, 60, 6 * 60, 24 * 60].map(
  (minutes) =>
    [String(minutes * MINUTE), `In the last ${formatDuration(minutes * MINUTE).replace(/^1 /, '')}`] as const,
);

interface QueryBarProps {
  readonly query: StreamQuery;
  readonly found: FoundStreams | undefined;
  /** There is no list to narrow. */
  readonly nameOnly: boolean;
  readonly onChange: (change: StreamQuery) => void;
  readonly onOpenName: (name: string) => void;
  readonly onEnterList: () => void;
  readonly onRefresh: () => void;
}

export function QueryBar({ query, found, nameOnly, onChange, ...on }: QueryBarProps): ReactNode {
  const { name = '', changedWithinMs, system = false } = query;
  const input = useRef<HTMLInputElement>(null);
  const inFront = useInFront();
  useCommand('search', () => input.current?.select(), inFront);
  useEffect(() => {
    if (inFront && !document.activeElement?.matches('[role="tab"]')) input.current?.focus();
  }, [inFront]);
  return (
    <form
      className="bar streams-bar"
      onSubmit={(event) => {
        event.preventDefault();
        on.onOpenName(name);
      }}
    >
      <div className="search-box">
        <Search />
        <input
          ref={input}
          type="search"
          aria-label="Stream name"
          placeholder={nameOnly ? "A stream's exact name" : 'Any part of a name'}
          spellCheck={false}
          value={name}
          onChange={({ target }) => onChange({ name: target.value })}
          onKeyDown={(event) => {
            if (event.key !== 'ArrowDown') return;
            event.preventDefault();
            on.onEnterList();
          }}
        />
        {name && (
          <Button type="submit" variant="quiet">
            Open this exact name <kbd>Enter</kbd>
          </Button>
        )}
      </div>
      {!nameOnly && (
        <>
          <ExactName
            label="Category"
            value={query.category}
            known={found?.categories}
            onChange={(category) => onChange({ category })}
          />
          <ExactName
            label="Event type"
            value={query.type}
            known={found?.types}
            onChange={(type) => onChange({ type })}
          />
          <Choice
            bare
            label="Changed"
            options={[['', 'Changed at any time'], ...PERIODS]}
            value={String(changedWithinMs ?? '')}
            onChange={(millis) => onChange({ changedWithinMs: Number(millis) || undefined })}
          />
          <IconButton
            icon={Cog}
            label="Show system streams"
            aria-pressed={system}
            onClick={() => onChange({ system: !system })}
          />
        </>
      )}
      <Button
        variant="quiet"
        icon={RefreshCw}
        aria-label="Refresh the streams"
        title="Refresh the streams"
        onClick={on.onRefresh}
      >
        {found && !nameOnly && `As of ${formatTime(found.asOf).slice(11, 19)}`}
      </Button>
    </form>
  );
}

interface ExactNameProps {
  readonly label: string;
  readonly value: string | undefined;
  readonly known: readonly string[] | undefined;
  readonly onChange: (value: string) => void;
}

function ExactName({ label, value = '', known = [], onChange }: ExactNameProps): ReactNode {
  const id = useId();
  return (
    <>
      <input
        type="search"
        className="input"
        list={id}
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        value={value}
        onChange={({ target }) => onChange(target.value)}
        // It would open the stream that the other box names.
        onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
      />
      <Suggestions id={id} values={known} />
    </>
  );
}
