import { CalendarRange, Check } from 'lucide-react';
import { Popover } from 'radix-ui';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import type { ReadRange } from '../../../shared/range.ts';
import { formatTime, TIME_ZONE } from '../../lib/format.ts';
import { Button, PickerButton } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { describeRange, describeStart } from './range-text.ts';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;

const PRESETS: readonly ReadRange['from'][] = [
  { kind: 'newest', count: 100 },
  { kind: 'last', millis: 5 * MINUTE },
  { kind: 'last', millis: 15 * MINUTE },
  { kind: 'last', millis: HOUR },
  { kind: 'last', millis: 24 * HOUR },
  { kind: 'start' },
];

type Choose = (from: ReadRange['from'], endTime?: number) => void;

export function RangePicker({
  range,
  onChange,
}: {
  range: ReadRange;
  onChange: (range: ReadRange) => void;
}): ReactNode {
  const [open, setOpen] = useState(false);
  const current = describeRange(range);
  const choose: Choose = (from, endTime) => {
    const openEnd = { kind: range.to.kind === 'live' ? 'live' : 'present' } as const;
    onChange({ ...range, from, to: endTime === undefined ? openEnd : { kind: 'time', time: endTime } });
    setOpen(false);
  };
  return (
    <Popover.Root open={open} onOpenChange={setOpen}>
      <Popover.Trigger asChild>
        <PickerButton icon={CalendarRange} label="Range" value={current} />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          className="floating range-picker"
          aria-label="Range"
          align="start"
          sideOffset={4}
          collisionPadding={8}
        >
          <div className="menu">
            {PRESETS.map((from) => {
              const label = describeStart(from);
              return (
                <button
                  key={label}
                  type="button"
                  className="menu-item"
                  aria-current={label === current}
                  onClick={() => choose(from)}
                >
                  {label === current && <Check />}
                  {label}
                </button>
              );
            })}
          </div>
          <div>
            <NewestForm range={range} onChoose={choose} />
            <SpanForm range={range} onChoose={choose} />
          </div>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

function NewestForm({ range: { from }, onChoose }: { range: ReadRange; onChoose: Choose }): ReactNode {
  const [count, setCount] = useState(String(from.kind === 'newest' ? from.count : 1000));
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    onChoose({ kind: 'newest', count: Number(count) });
  };
  return (
    <form className="range-newest" onSubmit={submit}>
      <Field
        label="Newest records"
        type="number"
        required
        min={1}
        max={Number.MAX_SAFE_INTEGER}
        value={count}
        onChange={(event) => setCount(event.target.value)}
      />
      <Button type="submit" aria-label="Use this count">
        Use
      </Button>
    </form>
  );
}

/** As a `datetime-local` input holds it, to the second. */
function inputTime(epochMillis: number): string {
  return formatTime(epochMillis).slice(0, 19).replace(' ', 'T');
}

function SpanForm({ range: { from, to }, onChoose }: { range: ReadRange; onChoose: Choose }): ReactNode {
  const [start, setStart] = useState(() => inputTime(from.kind === 'time' ? from.time : Date.now() - HOUR));
  const [end, setEnd] = useState(to.kind === 'time' ? inputTime(to.time) : '');
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    onChoose({ kind: 'time', time: Date.parse(start) }, end ? Date.parse(end) : undefined);
  };
  const timeInput = { type: 'datetime-local', step: 1, max: '9999-12-31T23:59:59' };
  return (
    <form className="form" onSubmit={submit}>
      <Field label="From" {...timeInput} required value={start} onChange={(event) => setStart(event.target.value)} />
      <Field
        label="To"
        help={`Record timestamps, in ${TIME_ZONE}. Leave "To" empty to read up to now.`}
        {...timeInput}
        min={start}
        value={end}
        onChange={(event) => setEnd(event.target.value)}
      />
      <Button type="submit">Use this span</Button>
    </form>
  );
}
