import './inspector.css';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Cell } from '../../../shared/cell.ts';
import type { RecordOrigin, Row } from '../../../shared/result.ts';
import { formatTime, TIME_ZONE } from '../../lib/format.ts';
import { IconButton } from '../../ui/button.tsx';
import { useRun } from '../runs/store.ts';
import { TOMBSTONE } from '../values/display.ts';
import { Value } from '../values/value.tsx';
import { type NotedEntry, ValueTree } from './value-tree.tsx';

function timeEntry(name: string, cell: Cell): NotedEntry {
  return [name, cell, typeof cell === 'number' ? `${formatTime(cell)} ${TIME_ZONE}` : undefined];
}

function originEntries({ partition, offset, timestamp, key }: RecordOrigin): NotedEntry[] {
  return [
    ['Partition', partition],
    ['Offset', { kind: 'number', text: offset }],
    timeEntry('Timestamp', timestamp),
    ['Key', key],
  ];
}

export function Inspector({ tabId, row, onClose }: { tabId: string; row: Row; onClose: () => void }): ReactNode {
  const columns = useRun(tabId, ({ status }) => status.columns) ?? [];
  const windowed = useRun(tabId, ({ status: { shape } }) => shape?.kind === 'table' && shape.window !== undefined);
  const { origin, key, cells } = row;
  const values = columns.map(
    ({ name, role }, index): NotedEntry => (role === 'time' ? timeEntry(name, cells[index]) : [name, cells[index]]),
  );
  return (
    <aside className="column inspector" aria-label="Inspector">
      <header className="bar slim">
        <h2 className="fill">Inspector</h2>
        <IconButton icon={X} label="Close the inspector" onClick={onClose} />
      </header>
      <div className="fill inspector-sections">
        {origin && (
          <Section title="Record">
            <ValueTree entries={originEntries(origin)} />
          </Section>
        )}
        {windowed && (
          <Section title="Window">
            <ValueTree entries={[timeEntry('Start', key?.[0])]} />
          </Section>
        )}
        {origin && origin.headers.length > 0 && (
          <Section title="Headers">
            <ValueTree entries={origin.headers} />
          </Section>
        )}
        <Section title="Values">
          {origin?.tombstone && (
            <p className="inspector-note">
              <Value {...TOMBSTONE} /> This record has no value.
            </p>
          )}
          <ValueTree
            entries={origin?.tombstone ? values.filter(([, cell]) => cell !== undefined && cell !== null) : values}
          />
        </Section>
      </div>
    </aside>
  );
}

function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section aria-label={title}>
      <h3 className="caption">{title}</h3>
      {children}
    </section>
  );
}
