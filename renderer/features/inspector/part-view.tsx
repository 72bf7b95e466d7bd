import { Save } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { Payload } from '../../../shared/browse.ts';
import type { PayloadFormat } from '../../../shared/decoding.ts';
import { counted } from '../../../shared/wording.ts';
import { Banner } from '../../ui/banner.tsx';
import { IconButton } from '../../ui/button.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { clipboardText, display, TOMBSTONE } from '../values/display.ts';
import { cellBytes } from '../values/hex-dump.ts';
import { Value } from '../values/value.tsx';
import type { ByteView } from './byte-pages.ts';
import { BytesView } from './bytes-view.tsx';
import { Section } from './section.tsx';
import { childrenOf, type Item, type Part, type PayloadName, payloadItem } from './subject.ts';
import { type TreeTools, ValueTree } from './value-tree.tsx';

const FORMAT_NAMES: Record<PayloadFormat, string> = {
  null: '',
  json: 'JSON',
  text: 'Text',
  bytes: 'Bytes',
  int32: '32-bit integer',
  int64: '64-bit integer',
  float: 'Float',
  double: 'Double',
  uuid: 'UUID',
  avro: 'Avro',
  protobuf: 'Protobuf',
  'json-schema': 'JSON Schema',
  connect: 'Connect envelope',
  'json-in-string': 'JSON in a string',
};

interface PartProps<Kind extends Part = Part> {
  readonly part: Kind;
  readonly view: 'Tree' | ByteView;
  readonly tombstone?: boolean;
  readonly tools: TreeTools;
  readonly onSave?: (side: PayloadName) => void;
}

function Tombstone(): ReactNode {
  return (
    <p className="inspector-note">
      <Value {...TOMBSTONE} /> This record has no value.
    </p>
  );
}

export function PartView({ part, ...rest }: PartProps): ReactNode {
  if (part.kind === 'payload') return <PayloadView part={part} {...rest} />;
  const { title, kind, items } = part;
  const { view, tombstone, tools } = rest;
  if (kind === 'headers' && items.length === 0) return null;
  return (
    <Section title={title}>
      {kind === 'columns' && tombstone && <Tombstone />}
      {view === 'Tree' || kind === 'facts' ? (
        <ValueTree items={items} tools={tools} />
      ) : (
        <ul>
          {[...items.entries()].map(([index, item]) => (
            <li key={index}>
              <p className="inspector-note prose">{item.name}</p>
              <ItemBytes item={item} view={view} mark={tools.mark} />
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}

function ItemBytes({
  item,
  view,
  mark,
}: {
  item: Pick<Item, 'cell' | 'bytes'>;
  view: ByteView;
  mark?: RegExp;
}): ReactNode {
  const bytes = useMemo(() => item.bytes ?? cellBytes(item.cell), [item.bytes, item.cell]);
  if (bytes.length > 0) return <BytesView key={view} bytes={bytes} view={view} mark={mark} />;
  return (
    <p className="inspector-note">
      <Value {...display(item.bytes ? '' : item.cell, 0)} />
    </p>
  );
}

function describe({ format, schemaId, bytes }: Payload): string | undefined {
  if (!bytes) return undefined;
  const schema = schemaId !== undefined && `schema ${schemaId}`;
  return [FORMAT_NAMES[format], schema, counted(bytes.length, 'byte')].filter(Boolean).join(' · ');
}

function PayloadView({ part, view, tools, onSave }: PartProps<Part & { kind: 'payload' }>): ReactNode {
  const { title, side, payload } = part;
  const items = useMemo(() => {
    const whole = payloadItem(side, payload);
    const members = childrenOf(whole);
    return members.length > 0 ? members : [whole];
  }, [side, payload]);
  const actions = payload.bytes && (
    <>
      <CopyButton label={`Copy the ${side}`} text={() => clipboardText(payload.cell)} />
      <IconButton icon={Save} label={`Save the ${side}'s bytes`} onClick={() => onSave?.(side)} />
    </>
  );
  return (
    <Section title={title} detail={describe(payload)} actions={actions}>
      {payload.fault && <Banner tone="warning" message={payload.fault} />}
      {side === 'value' && !payload.bytes ? (
        <Tombstone />
      ) : view === 'Tree' ? (
        <ValueTree items={items} tools={tools} />
      ) : (
        <ItemBytes item={payload} view={view} mark={tools.mark} />
      )}
    </Section>
  );
}
