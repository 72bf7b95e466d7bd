import { ListFilter, X } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import type { StreamView } from '../../../shared/stream-view.ts';
import type { StreamTab } from '../../../shared/workspace.ts';
import { shortcutLabel, useCommand } from '../../lib/commands.ts';
import { Button, IconButton, PickerButton } from '../../ui/button.tsx';
import { Choice } from '../../ui/choice.tsx';
import { Field } from '../../ui/field.tsx';
import { Popover } from '../../ui/popover.tsx';
import { ToolbarSwitch } from '../query/toolbar-switch.tsx';
import { useInFront } from '../tabs/in-front.ts';
import { changeView } from './actions.ts';

type Filter = StreamView['filter'];

const SUBJECTS = [
  ['stream', 'Stream name'],
  ['type', 'Event type'],
] as const;
const TESTS = [
  ['prefixes', 'Starts with'],
  ['regex', 'Matches a regular expression'],
] as const;

function textOf(filter: Filter): string {
  return !filter ? '' : 'regex' in filter ? filter.regex : filter.prefixes.join(', ');
}

function describeFilter(filter: Filter): string {
  if (!filter) return 'All events';
  return `${filter.on === 'stream' ? 'Stream' : 'Type'} ${'regex' in filter ? 'matches' : 'starts with'} ${textOf(filter)}`;
}

export function AllFilter({ tab }: { tab: StreamTab }): ReactNode {
  const trigger = useRef<HTMLButtonElement>(null);
  useCommand('search', () => trigger.current?.click(), useInFront());
  const button = (
    <PickerButton
      ref={trigger}
      icon={ListFilter}
      label="Filter"
      title={`Filter by stream or type (${shortcutLabel('search')})`}
      value={describeFilter(tab.filter)}
    />
  );
  return (
    <>
      <Popover label="Filter" className="stream-popover" trigger={button}>
        {(close) => (
          <FilterForm
            initial={tab.filter}
            onApply={(filter) => {
              changeView(tab, { filter });
              close();
            }}
          />
        )}
      </Popover>
      {tab.filter && (
        <IconButton icon={X} label="Remove the filter" onClick={() => changeView(tab, { filter: undefined })} />
      )}
      <ToolbarSwitch
        label="System events"
        shortLabel="System"
        title="Also show events whose type or stream starts with $"
        checked={tab.system ?? false}
        onChange={(system) => changeView(tab, { system })}
      />
    </>
  );
}

function FilterForm({ initial, onApply }: { initial: Filter; onApply: (filter: Filter) => void }): ReactNode {
  const [on, setOn] = useState(initial?.on ?? 'stream');
  const [test, setTest] = useState<'prefixes' | 'regex'>(initial && 'regex' in initial ? 'regex' : 'prefixes');
  const [text, setText] = useState(textOf(initial));
  const prefixes = text.split(',').flatMap((prefix) => prefix.trim() || []);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (test === 'regex') onApply(text ? { on, regex: text } : undefined);
        else onApply(prefixes.length > 0 ? { on, prefixes } : undefined);
      }}
    >
      <div className="stream-ends">
        <Choice bare label="Filter on" options={SUBJECTS} value={on} onChange={setOn} />
        <Choice bare label="Test" options={TESTS} value={test} onChange={setTest} />
      </div>
      <Field
        autoFocus
        label={test === 'regex' ? 'Regular expression' : 'Prefixes'}
        help={
          test === 'regex' ? "The server tests it, in .NET's syntax." : 'Separate several with commas. Case counts.'
        }
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <div className="stream-choices">
        <Button type="submit" variant="primary">
          Apply
        </Button>
      </div>
    </form>
  );
}
