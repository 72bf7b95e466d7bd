import { RotateCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Side } from '../../../shared/decoding.ts';
import { type Encoding, type FileReading, SIDES, type TopicPlace } from '../../../shared/produce.ts';
import { Button } from '../../ui/button.tsx';
import { Choice } from '../../ui/choice.tsx';
import { Modal } from '../../ui/modal.tsx';
import { FormatSection } from './format-section.tsx';
import type { Format } from './forms.ts';
import { PlanForm } from './plan-form.tsx';
import { SetOverview } from './set-overview.tsx';
import { useFixedSet } from './use-fixed-set.ts';

const AS_WRITTEN: Format = { kind: 'null' };
const LINES = [
  ['values', 'Values'],
  ['records', 'Records, as riffle read prints them'],
] as const;

interface FileDialogProps extends TopicPlace {
  readonly file: { readonly name: string; readonly lines: FileReading['lines'] };
  /** As they were chosen for one record. */
  readonly formats: Readonly<Record<Side, Format>>;
  readonly onClose: () => void;
}

function encodingOf(format: Format): Encoding | undefined {
  return format.kind === 'null' || format.kind === 'bytes' || format.kind === 'own' ? undefined : format;
}

export function FileDialog({ connectionId, topic, file, formats: given, onClose }: FileDialogProps): ReactNode {
  // A line says how it is written, unless that takes a schema.
  const firstFormat = (side: Side): Format =>
    ['registry', 'file', 'connect', 'uuidBytes'].includes(given[side].kind) ? given[side] : AS_WRITTEN;
  const [place, setPlace] = useState({ connectionId, topic });
  const [lines, setLines] = useState(file.lines);
  const [formats, setFormats] = useState({ key: firstFormat('key'), value: firstFormat('value') });
  const [attempt, setAttempt] = useState(0);

  const key = lines === 'records' ? encodingOf(formats.key) : undefined;
  const reading = { lines, key, value: encodingOf(formats.value) };
  // The records are encoded for the destination, so another connection's registry means reading them again.
  const set = useFixedSet(
    (setId) => window.riffle.call('resend.fixFile', { setId, origin: { ...place, plain: [] }, reading }),
    JSON.stringify([reading, place.connectionId, attempt]),
  );
  return (
    <Modal
      wide
      title={`Produce from ${file.name}`}
      description="A record for each line. Every line is checked before any is sent."
      onClose={onClose}
    >
      <PlanForm set={set} place={place} onPlace={setPlace} onClose={onClose}>
        <div className="produce-part-head">
          <h3>Lines are</h3>
          <Choice bare label="Lines are" options={LINES} value={lines} onChange={setLines} />
          <span className="produce-aside">
            <Button variant="quiet" icon={RotateCw} onClick={() => setAttempt(attempt + 1)}>
              Read again
            </Button>
          </span>
        </div>
        {SIDES.filter((side) => side === 'value' || lines === 'records').map((side) => (
          <FormatSection
            key={side}
            side={side}
            place={place}
            format={formats[side]}
            unsetName={lines === 'records' ? 'As each line says' : 'As written'}
            onChange={(format) => setFormats((before) => ({ ...before, [side]: format }))}
          />
        ))}
        <SetOverview set={set} busyLabel="Checking the lines…" />
      </PlanForm>
    </Modal>
  );
}
