import { CalendarRange, Check } from 'lucide-react';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import { MAX_OFFSET, type ReadRange } from '../../../shared/range.ts';
import { inputTime, parseTime, TIME_INPUT, timeZone } from '../../lib/format.ts';
import { Button, PickerButton } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { Popover } from '../../ui/popover.tsx';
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
  { kind: 'end' },
];

type Choose = (from: ReadRange['from'], endTime?: number) => void;

export function RangePicker({
  range,
  timeless,
  bounded,
  onChange,
}: {
  range: ReadRange;
  /** The records have no timestamps, as in a file. */
  timeless?: boolean;
  /** The read ends at the present, so there are no new records to offer. */
  bounded?: boolean;
  onChange: (range: ReadRange) => void;
}): ReactNode {
  const current = describeRange(range);
  const choices = (close: () => void): ReactNode => {
    const choose: Choose = (from, endTime) => {
      const openEnd = { kind: range.to.kind === 'live' || from.kind === 'end' ? 'live' : 'present' } as const;
      onChange({ ...range, from, to: endTime === undefined ? openEnd : { kind: 'time', time: endTime } });
      close();
    };
    return (
      <>
        <div className="menu">
          {PRESETS.filter(({ kind }) => !(timeless && kind === 'last') && !(bounded && kind === 'end')).map((from) => {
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
                {from.kind === 'start' && <span className="muted">oldest first</span>}
              </button>
            );
          })}
        </div>
        <div>
          <NewestForm range={range} onChoose={choose} />
          <OffsetForm range={range} onChoose={choose} />
          {!timeless && <SpanForm range={range} onChoose={choose} />}
        </div>
      </>
    );
  };
  return (
    <Popover
      label="Range"
      className="range-picker"
      trigger={<PickerButton icon={CalendarRange} label="Range" value={current} />}
    >
      {choices}
    </Popover>
  );
}

function NewestForm({ range: { from }, onChoose }: { range: ReadRange; onChoose: Choose }): ReactNode {
  const [count, setCount] = useState(String(from.kind === 'newest' ? from.count : 1000));
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    onChoose({ kind: 'newest', count: Number(count) });
  };
  return (
    <form className="range-number" onSubmit={submit}>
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

function OffsetForm({ range: { from }, onChoose }: { range: ReadRange; onChoose: Choose }): ReactNode {
  const [offset, setOffset] = useState(from.kind === 'offset' ? from.offset : '');
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    onChoose({ kind: 'offset', offset: String(BigInt(offset)) });
  };
  // A number input would round a 64-bit offset.
  const check = (input: HTMLInputElement): void => {
    const valid = /^\s*\d+\s*$/.test(input.value) && BigInt(input.value) < MAX_OFFSET;
    input.setCustomValidity(valid ? '' : 'An offset is a whole number of up to 19 digits.');
    setOffset(input.value);
  };
  return (
    <form className="range-number" onSubmit={submit}>
      <Field
        label="Starting offset"
        inputMode="numeric"
        required
        value={offset}
        onChange={({ target }) => check(target)}
      />
      <Button type="submit" aria-label="Use this offset">
        Use
      </Button>
    </form>
  );
}

function SpanForm({ range: { from, to }, onChoose }: { range: ReadRange; onChoose: Choose }): ReactNode {
  const [start, setStart] = useState(() => inputTime(from.kind === 'time' ? from.time : Date.now() - HOUR));
  const [end, setEnd] = useState(to.kind === 'time' ? inputTime(to.time) : '');
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    onChoose({ kind: 'time', time: parseTime(start) }, end ? parseTime(end) : undefined);
  };
  return (
    <form className="form" onSubmit={submit}>
      <Field label="From" {...TIME_INPUT} required value={start} onChange={(event) => setStart(event.target.value)} />
      <Field
        label="To"
        help={`Record timestamps, in ${timeZone()}. Leave "To" empty to read up to now.`}
        {...TIME_INPUT}
        min={start}
        value={end}
        onChange={(event) => setEnd(event.target.value)}
      />
      <Button type="submit">Use this span</Button>
    </form>
  );
}
