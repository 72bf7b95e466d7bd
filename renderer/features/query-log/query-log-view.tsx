import './query-log.css';
import { History, Trash2 } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import type { ListedQuery } from '../../../shared/calls/query-log.ts';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { CallOutput } from '../../../shared/ipc.ts';
import { groupDigits } from '../../../shared/wording.ts';
import { useCommand } from '../../lib/commands.ts';
import { formatTime, useTimeZone } from '../../lib/format.ts';
import { useReply } from '../../lib/use-reply.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { ConfirmDialog } from '../../ui/confirm-dialog.tsx';
import { type Column, DataTable } from '../../ui/data-table.tsx';
import { EmptyState, LoadingState } from '../../ui/states.tsx';
import { LANGUAGE_LABELS } from '../fluent/language-switch.tsx';
import { openQueryTab } from '../query/run-tab.ts';
import { useInFront } from '../tabs/in-front.ts';
import { usePolled } from '../tabs/use-polled.ts';
import { fieldsOf } from './actions.ts';
import { LoggedDetails } from './logged-details.tsx';
import { formatElapsed, Outcome } from './outcome.tsx';

const COLUMNS: readonly Column<ListedQuery>[] = [
  {
    title: 'Started',
    width: 164,
    cell: ({ startedAt }) => <span className="muted figures">{formatTime(startedAt).slice(0, 19)}</span>,
  },
  { title: 'Query', cell: ({ text }) => <code>{text}</code> },
  { title: 'Language', width: 80, cell: ({ language = 'ksql' }) => LANGUAGE_LABELS[language] },
  { title: 'Connection', width: 100, cell: ({ connectionName }) => connectionName },
  { title: 'Outcome', width: 108, cell: ({ outcome }) => <Outcome outcome={outcome} /> },
  { title: 'Rows', width: 72, numeric: true, cell: ({ rows }) => rows !== undefined && groupDigits(rows) },
  {
    title: 'Duration',
    width: 100,
    numeric: true,
    cell: ({ durationMs }) => durationMs !== undefined && formatElapsed(durationMs),
  },
];

export function QueryLogView(): ReactNode {
  const inFront = useInFront();
  const zone = useTimeZone();
  const root = useRef<HTMLDivElement>(null);
  const searchBox = useRef<HTMLInputElement>(null);
  const [search, setSearch] = useState('');
  // The last answer stays in view while the next is on its way.
  const [list, setList] = useState<CallOutput<'queryLog.list'>>();
  const { error, refresh } = usePolled('queryLog.list', { search }, { onValue: setList });
  const [chosenId, setChosenId] = useState<string | number>();
  const [clearing, setClearing] = useState(false);
  const [failure, setFailure] = useState<ErrorInfo>();
  const queries = list?.queries ?? [];
  const current = queries.find(({ id }) => id === chosenId) ?? queries[0];
  const reply = useReply('queryLog.get', current && { id: current.id }, { attempt: current?.durationMs });

  const changed = useEffectEvent(refresh);
  useEffect(() => window.riffle.on('queryLog.changed', () => changed()), []);
  useCommand('search', () => searchBox.current?.focus(), inFront);
  useEffect(() => {
    if (!inFront) return;
    setChosenId(undefined);
    if (!document.activeElement?.closest('[role="tablist"]')) searchBox.current?.focus();
  }, [inFront]);

  const open = async (): Promise<void> => {
    const whole = current && (await window.riffle.call('queryLog.get', { id: current.id }));
    if (whole?.ok && whole.value) openQueryTab(fieldsOf(whole.value));
  };
  const remove = async (): Promise<void> => {
    if (!current) return;
    const index = queries.indexOf(current);
    const outcome = await window.riffle.call('queryLog.delete', { id: current.id });
    setFailure(outcome.ok ? undefined : outcome.error);
    if (outcome.ok) setChosenId((queries[index + 1] ?? queries[index - 1])?.id);
  };
  const clear = async (): Promise<ErrorInfo | undefined> => {
    const outcome = await window.riffle.call('queryLog.clear', {});
    return outcome.ok ? undefined : outcome.error;
  };
  const onSearchKey = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && !event.nativeEvent.isComposing) void open();
    if (event.key !== 'ArrowDown') return;
    event.preventDefault();
    root.current?.querySelector('table')?.focus();
  };
  const onListKey = ({ key, repeat }: KeyboardEvent): void => {
    if (key === 'Enter') void open();
    else if ((key === 'Delete' || key === 'Backspace') && !repeat) void remove();
  };

  const problem = failure ?? error ?? list?.problem;
  return (
    <div ref={root} className="column query-log">
      <div className="bar">
        <input
          ref={searchBox}
          type="search"
          className="input table-filter"
          aria-label="Search the history"
          placeholder="Search text, connection or outcome"
          spellCheck={false}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
          onFocus={({ target }) => target.select()}
          onKeyDown={onSearchKey}
        />
        <span className="fill muted" role="status">
          {list && list.total > 0 && `${describeCount(queries.length, list.total)} · ${zone}`}
        </span>
        <Button
          variant="quiet"
          icon={Trash2}
          disabled={!list?.total && !list?.problem}
          onClick={() => setClearing(true)}
        >
          Clear history…
        </Button>
      </div>
      {problem && <Banner tone="error" message={problem.message} hint={problem.hint} />}
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the events are those of the table inside */}
      <div
        className="fill"
        onKeyDown={onListKey}
        onDoubleClick={({ target }) => (target as Element).closest('td') && open()}
      >
        {!list && !error && <LoadingState label="Loading the history…" />}
        {list?.total === 0 && (
          <EmptyState
            icon={History}
            title="No queries yet"
            hint="Each query that you run is listed here. The history stays on this computer, outside the workspace."
          />
        )}
        {list && list.total > 0 && (
          <DataTable
            label="Query history"
            columns={COLUMNS}
            rows={queries}
            rowKey={({ id }) => id}
            empty="No query has all those words. Try fewer."
            selection={{ keys: current ? [current.id] : [], onChange: ([id]) => setChosenId(id) }}
          />
        )}
      </div>
      {current && (
        <div className="logged-pane">
          {reply?.ok && reply.value && <LoggedDetails query={reply.value} onDelete={remove} />}
        </div>
      )}
      {clearing && (
        <ConfirmDialog
          title="Clear the history?"
          description="Every query in it is deleted, whichever workspace it was run in. Saved queries stay."
          action="Clear history"
          onConfirm={clear}
          onClose={() => setClearing(false)}
        />
      )}
    </div>
  );
}

function describeCount(found: number, total: number): string {
  const all = total === 1 ? '1 query' : `${groupDigits(total)} queries`;
  return found === total ? all : `${groupDigits(found)} of ${all}`;
}
