import './snapshots.css';
import { History, ListFilter, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { choiceFor, type SnapshotChoice } from '../../../shared/snapshots.ts';
import type { QueryTab } from '../../../shared/workspace.ts';
import { inputTime, parseTime, TIME_INPUT, timeZone } from '../../lib/format.ts';
import { Button, IconButton, PickerButton } from '../../ui/button.tsx';
import { Choice } from '../../ui/choice.tsx';
import { Field } from '../../ui/field.tsx';
import { Popover } from '../../ui/popover.tsx';
import { FilterForm } from '../browser/filter-form.tsx';
import { filterText } from '../browser/filters.ts';
import { useRun } from '../runs/store.ts';
import { updateTab } from '../tabs/actions.ts';
import { useSnapshots } from './store.ts';
import { describeChoices } from './wording.ts';

const EVERY_SOURCE = '';
const VERSIONS = [
  ['all', 'All records'],
  ['latest', 'The latest of each entity'],
  ['asOf', 'The state as of a time'],
] as const;

/** Chooses which records SQL and Datalog see, for every source or for one. */
export function RecordsPicker({ tab }: { tab: QueryTab }): ReactNode {
  return (
    <Popover
      label="Records"
      className="records-picker form"
      trigger={<PickerButton icon={History} label="Records" value={describeChoices(tab.snapshots)} />}
    >
      {() => <Choices tab={tab} />}
    </Popover>
  );
}

function Choices({ tab: { id, connectionId, snapshots: choices = [] } }: { tab: QueryTab }): ReactNode {
  const read = useRun(id, ({ status }) => status.snapshots) ?? [];
  const existing = useSnapshots(({ list }) => list).filter(
    (each) => (each.connectionId ?? connectionId) === connectionId,
  );
  const [source, setSource] = useState(choices[0]?.name ?? EVERY_SOURCE);
  const names = new Set([...read, ...choices, ...existing].flatMap(({ name }) => name ?? []));
  const name = source === EVERY_SOURCE ? undefined : source;
  const others = choices.filter((choice) => choice.name !== name);
  const choose = (next: readonly SnapshotChoice[]): void =>
    updateTab(id, { snapshots: next.length > 0 ? [...next] : undefined });

  function change(settings: Omit<SnapshotChoice, 'name'>): void {
    const choice = { ...choiceFor(choices, name), ...settings, name };
    const saysNothing = !choice.latest && !choice.filters && !choice.partitions;
    // One source's "all records" has to be kept where the other sources get something else.
    choose(saysNothing && !others.some((other) => other.name === undefined) ? others : [...others, choice]);
  }

  return (
    <>
      <Choice
        label="For"
        options={[[EVERY_SOURCE, 'Every source'], ...[...names].map((each) => [each, each] as const)]}
        value={source}
        onChange={setSource}
      />
      <ChoiceFields key={source} choice={choiceFor(choices, name)} onChange={change} />
      {choices.length > 0 && (
        <Button variant="quiet" onClick={() => choose([])}>
          Use all records of every source
        </Button>
      )}
    </>
  );
}

interface ChoiceFieldsProps {
  readonly choice: SnapshotChoice;
  readonly onChange: (settings: Omit<SnapshotChoice, 'name'>) => void;
}

function ChoiceFields({ choice, onChange }: ChoiceFieldsProps): ReactNode {
  const { latest } = choice;
  const versions = !latest ? 'all' : latest.asOf === undefined ? 'latest' : 'asOf';
  const chooseVersions = (kind: typeof versions): void => {
    const asOf = kind === 'asOf' ? parseTime(inputTime(Date.now())) : undefined;
    // A filter could hide an entity's latest record.
    onChange(kind === 'all' ? { latest: undefined } : { latest: { by: latest?.by, asOf }, filters: undefined });
  };
  return (
    <>
      <Choice label="Versions" options={VERSIONS} value={versions} onChange={chooseVersions} />
      {latest && (
        <Field
          label="Identified by"
          placeholder="Key"
          help="The key, or a field that you name. A tombstone removes its entity. Topics are read from their start."
          value={latest.by ?? ''}
          onChange={({ target }) => onChange({ latest: { ...latest, by: target.value || undefined } })}
        />
      )}
      {latest?.asOf !== undefined && (
        <Field
          label="As of"
          help={`A record timestamp, in ${timeZone()}.`}
          {...TIME_INPUT}
          defaultValue={inputTime(latest.asOf)}
          onChange={({ target }) => target.value && onChange({ latest: { ...latest, asOf: parseTime(target.value) } })}
        />
      )}
      <PartitionsField choice={choice} onChange={onChange} />
      {!latest && <Filters choice={choice} onChange={onChange} />}
    </>
  );
}

function PartitionsField({ choice: { partitions }, onChange }: ChoiceFieldsProps): ReactNode {
  const [unfinished, setUnfinished] = useState<string>();
  const isValid = /^[\d\s,]*$/.test(unfinished ?? '');
  const type = (text: string): void => {
    setUnfinished(text);
    const numbers = [...new Set(text.match(/\d{1,9}/g)?.map(Number))];
    if (/^[\d\s,]*$/.test(text)) onChange({ partitions: numbers.length > 0 ? numbers : undefined });
  };
  return (
    <Field
      label="Partitions"
      placeholder="All"
      help={isValid ? undefined : 'Give their numbers, as in 0, 3.'}
      aria-invalid={!isValid}
      value={unfinished ?? partitions?.join(', ') ?? ''}
      onChange={({ target }) => type(target.value)}
      onBlur={() => setUnfinished(undefined)}
    />
  );
}

function Filters({ choice: { filters = [] }, onChange }: ChoiceFieldsProps): ReactNode {
  const [adding, setAdding] = useState(false);
  const remove = (index: number): void =>
    onChange({ filters: filters.length > 1 ? filters.toSpliced(index, 1) : undefined });
  return (
    <>
      {filters.map((filter, index) => (
        <div key={filterText(filter)} className="actions">
          <code className="fill truncate">{filterText(filter)}</code>
          <IconButton icon={X} label="Remove this filter" onClick={() => remove(index)} />
        </div>
      ))}
      {adding ? (
        <FilterForm
          onApply={(filter) => {
            onChange({ filters: [...filters.filter((each) => filterText(each) !== filterText(filter)), filter] });
            setAdding(false);
          }}
        />
      ) : (
        <Button icon={ListFilter} onClick={() => setAdding(true)}>
          Load only the records where…
        </Button>
      )}
    </>
  );
}
