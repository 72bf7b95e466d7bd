import { Locate } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { ALL, parsePosition, parseRevision } from '../../../shared/events.ts';
import { type StreamView, savePlace } from '../../../shared/stream-view.ts';
import type { StreamTab } from '../../../shared/workspace.ts';
import { shortcutLabel, useCommand } from '../../lib/commands.ts';
import { formatTime, parseTime, timeZone } from '../../lib/format.ts';
import { Button, PickerButton } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { Popover } from '../../ui/popover.tsx';
import { useInFront } from '../tabs/in-front.ts';
import { changeView, jumpTo } from './actions.ts';
import { describeStart } from './view-start.ts';

export function GoTo({ tab }: { tab: StreamTab }): ReactNode {
  const trigger = useRef<HTMLButtonElement>(null);
  useCommand('goTo', () => trigger.current?.click(), useInFront());
  const button = (
    <PickerButton
      ref={trigger}
      icon={Locate}
      label="Go to"
      title={`Go to, or follow from (${shortcutLabel('goTo')})`}
      value={describeStart(tab.start)}
    />
  );
  return (
    <Popover label="Go to" className="stream-popover" trigger={button}>
      {(close) => <GoToForms tab={tab} onDone={close} />}
    </Popover>
  );
}

function GoToForms({ tab, onDone }: { tab: StreamTab; onDone: () => void }): ReactNode {
  const isAll = tab.stream === ALL;
  const [text, setText] = useState('');
  const [time, setTime] = useState(() =>
    formatTime('time' in tab.start ? tab.start.time : Date.now())
      .slice(0, 19)
      .replace(' ', 'T'),
  );
  const parsed = isAll ? parsePosition(text) : parseRevision(text);
  const place = parsed === undefined ? undefined : savePlace(parsed);
  const isWrong = text.trim() !== '' && place === undefined;
  const go = (start: StreamView['start']): void => {
    jumpTo(tab, start);
    onDone();
  };
  const follow = (start: StreamView['start']): void => {
    changeView(tab, { start, live: true }, true);
    onDone();
  };
  const form = isAll ? 'a position such as C:1234/P:1234' : 'a whole number from 0';
  return (
    <>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (place !== undefined) go({ kind: 'at', place });
        }}
      >
        <Field
          label={isAll ? 'Position' : 'Revision'}
          placeholder={isAll ? 'C:1234/P:1234' : '0'}
          help={isWrong ? `Enter ${form}.` : 'Following after it leaves that event out.'}
          aria-invalid={isWrong}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <div className="stream-choices">
          <Button type="submit" variant="primary" disabled={place === undefined}>
            Go to it
          </Button>
          <Button
            disabled={place === undefined}
            onClick={() => place !== undefined && follow({ kind: 'after', place })}
          >
            Follow after it
          </Button>
        </div>
      </form>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          go({ kind: 'time', time: parseTime(time) });
        }}
      >
        <Field
          label="Time"
          type="datetime-local"
          step={1}
          max="9999-12-31T23:59:59"
          required
          help={`In ${timeZone()}.${isAll ? ' $all is read up to there from its nearer end.' : ''}`}
          value={time}
          onChange={({ target }) => setTime(target.value)}
        />
        <div className="stream-choices">
          <Button type="submit">Go to that time</Button>
        </div>
      </form>
      <div className="stream-ends">
        <Button onClick={() => go({ kind: 'start' })}>Go to the start</Button>
        <Button onClick={() => go({ kind: 'end' })}>Go to the end</Button>
        <Button onClick={() => follow({ kind: 'start' })}>Follow from the start</Button>
        <Button onClick={() => follow({ kind: 'now' })}>Follow new events only</Button>
      </div>
    </>
  );
}
