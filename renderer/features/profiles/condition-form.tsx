import { type ReactNode, type SubmitEvent, useState } from 'react';
import type { ColumnRef, Condition, Operand, RowFilter } from '../../../shared/calls/profiles.ts';
import { cellText } from '../../../shared/cell.ts';
import { findColumn, refName } from '../../../shared/column-refs.ts';
import { parseIsoTime } from '../../../shared/time.ts';
import { formatShortTime, parseTime, timeZone } from '../../lib/format.ts';
import { Button } from '../../ui/button.tsx';
import { Choice } from '../../ui/choice.tsx';
import { Field } from '../../ui/field.tsx';
import type { AnyRun } from '../runs/store.ts';
import { columnRefs, isSame } from './store.ts';
import { edgeText, TEST_NAMES, typedText } from './wording.ts';

type Test = Condition['test'];

interface Draft {
  readonly test: Test;
  readonly value: string;
  readonly upTo: string;
}

const TEXT_TESTS: readonly Test[] = ['contains', 'startsWith', 'matches'];
const ZONELESS_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?))?$/;
const EPOCH_MILLIS = /^-?\d{9,15}$/;

/** The nearest that the form can say. */
function draftOf(filter: RowFilter | undefined, isTime: boolean): Draft {
  if (!filter) return { test: isTime ? 'atLeast' : 'equals', value: '', upTo: '' };
  if (filter.test === 'within') {
    return { test: 'between', value: edgeText(filter.from, filter.scale), upTo: edgeText(filter.to, filter.scale) };
  }
  if (filter.test === 'is') {
    const { cell, digest } = filter.value;
    if (cell === null || cell === undefined) return { test: 'isNull', value: '', upTo: '' };
    const value = isTime && typeof cell === 'number' ? formatShortTime(cell) : cellText(cell);
    return { test: digest === undefined ? 'equals' : 'startsWith', value, upTo: '' };
  }
  const value = 'operand' in filter ? typedText(filter.operand) : '';
  return { test: filter.test, value, upTo: 'upTo' in filter ? typedText(filter.upTo) : '' };
}

function momentOf(text: string): number | undefined {
  if (EPOCH_MILLIS.test(text)) return Number(text);
  const [, day, clock = '00:00'] = ZONELESS_TIME.exec(text) ?? [];
  const inUtc = parseIsoTime(text);
  if (day) return inUtc === undefined ? undefined : parseTime(`${day}T${clock}`);
  return /:.*(z|utc|[+-][\d:]+)$/i.test(text) ? inUtc : undefined;
}

function helpFor(test: Test, isTime: boolean): string | undefined {
  if (test === 'matches') return 'Matches anywhere in the value. Start with (?i) to ignore case.';
  if (isTime) return `Such as ${formatShortTime(Date.now()).slice(0, 16)}, in ${timeZone()}.`;
  if (TEXT_TESTS.includes(test)) return 'Ignores case.';
  return test === 'equals' || test === 'differs' ? undefined : 'A number, an ISO-8601 time or text.';
}

interface ConditionFormProps {
  readonly run: AnyRun;
  readonly column: ColumnRef | undefined;
  /** The one to change. */
  readonly filter?: RowFilter;
  readonly onApply: (filter: RowFilter) => void;
}

export function ConditionForm({ run, column: first, filter, onApply }: ConditionFormProps): ReactNode {
  const refs = columnRefs(run.status, first);
  const [chosen, setChosen] = useState(first);
  const place = Math.max(
    0,
    refs.findIndex((ref) => isSame(ref, chosen)),
  );
  const column = refs[place];
  const isTime = (column && findColumn(run.status.columns, column)?.isTime) ?? false;
  const [draft, setDraft] = useState(draftOf(filter, isTime));
  const [fault, setFault] = useState<string>();
  if (!column) return null;
  const tests = (Object.entries(TEST_NAMES) as [Test, string][]).filter(
    ([each]) => !(isTime && TEXT_TESTS.includes(each)),
  );
  const test = tests.some(([each]) => each === draft.test) ? draft.test : 'equals';
  const takesValue = test !== 'isNull' && test !== 'isNotNull';
  const edit = (change: Partial<Draft>): void => {
    setDraft({ ...draft, ...change });
    setFault(undefined);
  };

  const submit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    // Applying must not turn a profile's filter into one that is only like it.
    if (filter && isSame(column, filter.column) && isSame(draft, draftOf(filter, isTime))) return onApply(filter);
    if (!takesValue) return onApply({ column, test });
    const typed = (text: string): Operand => (isTime ? { text, time: momentOf(text.trim()) } : { text });
    const [operand, upTo] = [typed(draft.value), typed(test === 'between' ? draft.upTo : draft.value)];
    const untimely = isTime && [operand, upTo].find(({ time }) => time === undefined);
    if (untimely) return setFault(`"${untimely.text}" is not a time. Write a date, and a time of day if you like.`);
    const condition: Condition = test === 'between' ? { column, test, operand, upTo } : { column, test, operand };
    const reply = await window.riffle.call('view.check', { runId: run.id, condition });
    if (reply.ok) onApply(condition);
    else setFault(reply.error.message);
  };

  return (
    <form className="form" onSubmit={submit}>
      <Choice
        label="Column"
        options={refs.map((ref, at) => [String(at), refName(ref)])}
        value={String(place)}
        onChange={(at) => setChosen(refs[Number(at)])}
      />
      <Choice label="Test" options={tests} value={test} onChange={(test) => edit({ test })} />
      {takesValue && (
        <Field
          label={test === 'between' ? 'From' : 'Value'}
          help={helpFor(test, isTime)}
          autoFocus={first !== undefined && draft.test === draftOf(filter, isTime).test}
          required={isTime || (test !== 'equals' && test !== 'differs')}
          aria-invalid={fault !== undefined}
          value={draft.value}
          onChange={({ target }) => edit({ value: target.value })}
        />
      )}
      {test === 'between' && (
        <Field
          label="Up to and including"
          required
          value={draft.upTo}
          onChange={({ target }) => edit({ upTo: target.value })}
        />
      )}
      {fault && (
        <p className="condition-fault" role="alert">
          {fault}
        </p>
      )}
      <Button type="submit" variant="primary">
        Apply
      </Button>
    </form>
  );
}
