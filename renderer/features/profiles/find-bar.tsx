import { ChevronDown, ChevronUp, X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, type Ref, useEffect, useEffectEvent, useState } from 'react';
import type { ColumnRef, Match } from '../../../shared/calls/profiles.ts';
import { counted, groupDigits } from '../../../shared/wording.ts';
import { useTimeZone } from '../../lib/format.ts';
import { Banner } from '../../ui/banner.tsx';
import { IconButton } from '../../ui/button.tsx';
import type { AnyRun } from '../runs/store.ts';
import { LoadRest } from './load-rest.tsx';
import { hasUnloadedRows } from './store.ts';

const TYPING_MS = 150;

export type Found = { readonly text: string } & Partial<Match>;

interface FindBarProps {
  readonly run: AnyRun;
  readonly columns: readonly ColumnRef[];
  readonly inputRef: Ref<HTMLInputElement>;
  readonly found: Found | undefined;
  readonly onFound: (found: Found | undefined) => void;
  readonly onClose: () => void;
}

export function FindBar({ run, columns, inputRef, found, onFound, onClose }: FindBarProps): ReactNode {
  const { id: runId, status } = run;
  const [text, setText] = useState('');
  const utc = useTimeZone() === 'UTC';
  const subject = JSON.stringify([runId, status.view?.id, status.generation, text, columns, utc]);
  const [searched, setSearched] = useState<string>();

  // biome-ignore lint/correctness/useExhaustiveDependencies: `subject` stands for them
  useEffect(() => {
    onFound(text === '' ? undefined : { text });
    if (text === '') return;
    const timer = setTimeout(async () => {
      await window.riffle.call('view.find', { runId, sought: { text, columns: [...columns], utc } });
      setSearched(subject);
    }, TYPING_MS);
    return () => {
      clearTimeout(timer);
      setSearched(undefined);
      void window.riffle.call('view.find', { runId });
    };
  }, [subject]);

  const search = searched === subject && status.find?.text === text ? status.find : undefined;
  const count = search?.count ?? 0;
  const step = async (backwards: boolean): Promise<void> => {
    const reply = await window.riffle.call('view.match', { runId, from: found?.key, backwards });
    if (reply.ok && reply.value) onFound({ text, ...reply.value });
  };
  // Until a sorted result has been searched through, its first match is not known.
  const isDue = count > 0 && found?.key === undefined && (search?.progress === undefined || !status.view?.sort.length);
  const showFirst = useEffectEvent(() => void step(false));
  useEffect(() => {
    if (isDue) showFirst();
  }, [isDue]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Enter' && count > 0) void step(event.shiftKey);
    else if (event.key === 'Escape') onClose();
  };
  const isBusy = text !== '' && !search?.error && (!search || search.progress !== undefined);
  const noun = hasUnloadedRows(run) ? 'loaded row' : 'row';
  const place = found?.ordinal === undefined ? '' : `${groupDigits(Math.min(found.ordinal + 1, count))} of `;
  return (
    <>
      <search className="bar slim find-bar" aria-label="Find in the result">
        <input
          ref={inputRef}
          className="input"
          aria-label="Text to find"
          placeholder="Find in any column"
          spellCheck={false}
          value={text}
          onChange={({ target }) => setText(target.value)}
          onKeyDown={onKeyDown}
        />
        <IconButton
          icon={ChevronUp}
          label="Previous match"
          title="Previous match (Shift+Enter)"
          disabled={count === 0}
          onClick={() => step(true)}
        />
        <IconButton
          icon={ChevronDown}
          label="Next match"
          title="Next match (Enter)"
          disabled={count === 0}
          onClick={() => step(false)}
        />
        <span className="muted figures truncate" aria-live={isBusy ? 'off' : 'polite'}>
          {count > 0
            ? `${place}${counted(count, `matching ${noun}`)}${isBusy ? ' so far' : ''}`
            : search && !isBusy && `No ${noun} holds this`}
        </span>
        {isBusy && search && <progress aria-label="Find progress" value={search.progress} />}
        <span className="fill" />
        {text !== '' && <LoadRest run={run} />}
        <IconButton icon={X} label="Close find" title="Close find (Esc)" onClick={onClose} />
      </search>
      {search?.error && (
        <Banner tone="error" message={`Not all rows were searched. ${search.error.message}`} hint={search.error.hint} />
      )}
    </>
  );
}
