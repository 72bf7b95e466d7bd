import { type ReactNode, useId, useRef } from 'react';
import type { Side } from '../../../shared/decoding.ts';
import { type ErrorInfo, toErrorInfo } from '../../../shared/errors.ts';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import { defaultEncoding, type Encoding, SIDE_LABELS, type TopicPlace } from '../../../shared/produce.ts';
import { useReply } from '../../lib/use-reply.ts';
import { Choice, Suggestions } from '../../ui/choice.tsx';
import { type Format, TYPING } from './forms.ts';

const SUGGESTED_SUBJECTS = 50;

const ENCODINGS: Readonly<Record<Encoding['kind'], string>> = {
  json: 'JSON',
  text: 'Text',
  jsonInString: 'JSON in a string',
  int32: 'Int32',
  int64: 'Int64',
  float: 'Float',
  double: 'Double',
  uuid: 'UUID, as text',
  uuidBytes: 'UUID, 16 bytes',
  hex: 'Hex',
  connect: 'Connect envelope',
  registry: 'Schema Registry',
  file: 'Schema file…',
};

type Option = Format['kind'] | 'empty' | 'current';

const EMPTY: Format = { kind: 'bytes', name: 'Empty', bytes: new Uint8Array() };

interface FormatPickerProps {
  readonly side: Side;
  readonly place: TopicPlace;
  readonly format: Format;
  /** The edited record's or the topic's, which can always be gone back to. */
  readonly original?: Format;
  /** Of the chosen schema. */
  readonly messages?: readonly string[];
  /** For a file's lines: what to call the format `null`, which then leaves the choice to each line. */
  readonly unsetName?: string;
  readonly onChange: (format: Format) => void;
  readonly onError: (error: ErrorInfo) => void;
}

export function FormatPicker(props: FormatPickerProps): ReactNode {
  const { side, place, format, original, messages = [], unsetName, onChange, onError } = props;
  const label = SIDE_LABELS[side];
  const fileInput = useRef<HTMLInputElement>(null);

  async function choose(kind: Option): Promise<void> {
    if (kind === 'current') return;
    if (kind === 'empty') return onChange(EMPTY);
    if (kind === 'bytes') return fileInput.current?.click();
    if (kind === 'file') {
      const reply = await window.riffle.call('schema.openFile', {});
      if (!reply.ok) return onError(reply.error);
      return reply.value && onChange(reply.value);
    }
    if (kind === original?.kind) return onChange(original);
    if (kind === 'registry') return onChange(defaultEncoding(place.topic, side, { kind }));
    if (kind !== 'own') onChange(kind === 'connect' ? { kind, schema: '' } : { kind });
  }

  async function readFile(input: HTMLInputElement): Promise<void> {
    const [file] = input.files ?? [];
    input.value = '';
    if (!file) return;
    if (file.size > LIMITS.recordSize.max) return onError(toErrorInfo(limitError('recordSize', file.name)));
    await file.arrayBuffer().then(
      (contents) => onChange({ kind: 'bytes', name: file.name, bytes: new Uint8Array(contents) }),
      (error: Error) => onError({ code: 'FILE', message: `Could not read ${file.name}. ${error.message}` }),
    );
  }

  // Listed apart from the entries that ask for a file, so that those can be chosen again.
  const fromFile = format.kind === 'file' || format.kind === 'bytes' ? format : undefined;
  const options: (readonly [Option, string])[] = [
    ...(fromFile ? [['current', fromFile.name] as const] : []),
    ...(original?.kind === 'own' ? [['own', original.name] as const] : []),
    ['null', unsetName ?? (side === 'value' ? 'Null (tombstone)' : 'Null')],
    ...(unsetName || format === EMPTY ? [] : [['empty', 'Empty'] as const]),
    ...(Object.entries(ENCODINGS) as [Encoding['kind'], string][]),
    ...(unsetName ? [] : [['bytes', "A file's bytes…"] as const]),
  ];
  return (
    <>
      <Choice
        bare
        label={`${label} format`}
        options={options}
        value={fromFile ? 'current' : format.kind}
        onChange={choose}
      />
      {format.kind === 'registry' && <SubjectFields {...props} format={format} />}
      {(format.kind === 'registry' || format.kind === 'file') && messages.length > 1 && (
        <Choice
          bare
          label={`${label} message`}
          options={messages.map((name) => [name, name])}
          value={format.message ?? messages[0] ?? ''}
          onChange={(message) => onChange({ ...format, message })}
        />
      )}
      <input
        ref={fileInput}
        type="file"
        hidden
        aria-label={`${label} file`}
        onChange={({ target }) => readFile(target)}
      />
    </>
  );
}

type SubjectFieldsProps = FormatPickerProps & { readonly format: Extract<Encoding, { kind: 'registry' }> };

function SubjectFields({ side, place: { connectionId }, format, onChange }: SubjectFieldsProps): ReactNode {
  const { subject, version, framing } = format;
  const label = SIDE_LABELS[side];
  const listId = useId();
  const subjects = useReply('schema.subjects', { connectionId });
  const versions = useReply('schema.versions', subject ? { connectionId, subject } : undefined, TYPING);
  const matching = (subjects?.ok && subjects.value?.filter((name) => name.includes(subject))) || [];
  const numbers = versions?.ok ? versions.value.toReversed() : [];
  return (
    <>
      <input
        className="input fill"
        aria-label={`${label} subject`}
        placeholder="Subject"
        spellCheck={false}
        list={listId}
        value={subject}
        onChange={({ target }) => onChange({ kind: 'registry', subject: target.value, version: 'latest', framing })}
      />
      <Suggestions id={listId} values={matching.slice(0, SUGGESTED_SUBJECTS)} />
      <Choice
        bare
        label={`${label} version`}
        options={[['latest', 'Latest'], ...numbers.map((number) => [String(number), `Version ${number}`] as const)]}
        value={String(version)}
        onChange={(chosen) =>
          onChange({ ...format, message: undefined, version: chosen === 'latest' ? chosen : Number(chosen) })
        }
      />
      <Choice
        bare
        label={`${label} framing`}
        options={[
          ['prefix', 'Id in a prefix'],
          ['header', 'Id in a header'],
        ]}
        value={framing}
        onChange={(chosen) => onChange({ ...format, framing: chosen })}
      />
    </>
  );
}
