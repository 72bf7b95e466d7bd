import { FileCode } from 'lucide-react';
import { Fragment, type ReactNode, useState } from 'react';
import type { DecoderChoice, SchemaFile, Side } from '../../../shared/decoding.ts';
import type { ErrorInfo } from '../../../shared/errors.ts';
import { SIDE_LABELS } from '../../../shared/produce.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button, PickerButton } from '../../ui/button.tsx';
import { Menu, MenuAction, MenuChoice } from '../../ui/menu.tsx';
import { Modal } from '../../ui/modal.tsx';
import { FilterList } from './filter-list.tsx';
import './schemas.css';

type Kind = DecoderChoice['kind'];

const NAMES: Readonly<Record<Kind, string>> = {
  auto: 'Auto',
  json: 'JSON',
  text: 'Text',
  jsonInString: 'JSON in a string',
  connect: 'Connect envelope',
  registry: 'Schema Registry',
  file: 'Schema file',
  int32: 'Int32',
  int64: 'Int64',
  float: 'Float',
  double: 'Double',
  uuid: 'UUID',
  hex: 'Hex',
};

const GROUPS = [
  ['json', 'text', 'jsonInString'],
  ['int32', 'int64', 'float', 'double', 'uuid', 'hex'],
  ['registry', 'connect'],
] as const;

interface DecoderPickerProps {
  readonly side: Side;
  readonly value: DecoderChoice;
  /** What `auto` stands for, once a read has guessed. */
  readonly guessed?: Kind;
  readonly onChange: (choice: DecoderChoice) => void;
}

type Asking = { kind: 'message'; file: SchemaFile } | { kind: 'failed'; error: ErrorInfo };

function describe(value: DecoderChoice, guessed: Kind | undefined): string {
  if (value.kind === 'file') return value.message?.split('.').at(-1) ?? value.name;
  return value.kind === 'auto' && guessed && guessed !== 'auto' ? `${NAMES[guessed]} (auto)` : NAMES[value.kind];
}

function hasChoice({ messages = [] }: SchemaFile): boolean {
  return messages.length > 1;
}

export function DecoderPicker({ side, value, guessed, onChange }: DecoderPickerProps): ReactNode {
  const [asking, setAsking] = useState<Asking>();
  const close = (): void => setAsking(undefined);

  async function chooseFile(): Promise<void> {
    close();
    const reply = await window.riffle.call('schema.openFile', {});
    if (!reply.ok) setAsking({ kind: 'failed', error: reply.error });
    else if (reply.value && hasChoice(reply.value)) setAsking({ kind: 'message', file: reply.value });
    else if (reply.value) onChange(reply.value);
  }

  const text = `${SIDE_LABELS[side]}: ${describe(value, guessed)}`;
  const label = `${SIDE_LABELS[side]} decoder`;
  return (
    <>
      <Menu trigger={<PickerButton label={label} value={text} aria-label={`${text} decoder`} />}>
        <MenuChoice
          label={NAMES.auto}
          detail={value.kind === 'auto' && guessed ? NAMES[guessed] : undefined}
          chosen={value.kind === 'auto'}
          onSelect={() => onChange({ kind: 'auto' })}
        />
        {GROUPS.map((kinds) => (
          <Fragment key={kinds[0]}>
            <hr className="decoder-rule" />
            {kinds.map((kind) => (
              <MenuChoice
                key={kind}
                label={NAMES[kind]}
                chosen={value.kind === kind}
                onSelect={() => onChange({ kind })}
              />
            ))}
          </Fragment>
        ))}
        {value.kind === 'file' && (
          <MenuChoice
            label={value.name}
            detail={hasChoice(value) ? 'Change message…' : undefined}
            chosen
            onSelect={() => hasChoice(value) && setAsking({ kind: 'message', file: value })}
          />
        )}
        <MenuAction icon={FileCode} label="Schema file…" onSelect={chooseFile} />
      </Menu>
      {asking?.kind === 'message' && (
        <Modal
          title="Choose the message"
          description={`Which message of ${asking.file.name} is each ${side}?`}
          onClose={close}
        >
          <div className="message-list">
            <FilterList
              noun="message"
              items={asking.file.messages ?? []}
              chosen={asking.file.message}
              onChoose={(message) => {
                close();
                onChange({ ...asking.file, message });
              }}
            />
          </div>
        </Modal>
      )}
      {asking?.kind === 'failed' && (
        <Modal
          role="alertdialog"
          title="The schema cannot be used"
          description="The decoder has not been changed."
          onClose={close}
        >
          <Banner tone="error" message={asking.error.message} hint={asking.error.hint} />
          <div className="actions">
            <span className="fill" />
            <Button onClick={close}>Cancel</Button>
            <Button variant="primary" onClick={chooseFile}>
              Choose a file…
            </Button>
          </div>
        </Modal>
      )}
    </>
  );
}
