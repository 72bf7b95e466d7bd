import { type ReactNode, useMemo, useState } from 'react';
import { useLatest } from '../../lib/use-latest.ts';
import { Scroller } from '../../ui/scroller.tsx';
import { Segments } from '../../ui/segments.tsx';
import { ErrorState } from '../../ui/states.tsx';
import { Comparison } from '../inspector/comparison.tsx';
import { PartView } from '../inspector/part-view.tsx';
import { recordSubject } from '../inspector/subject.ts';
import { askVersions } from './version-list.tsx';

const VIEWS = ['Changes', 'Record'] as const;

export function VersionDetail({
  runId,
  index,
  versions,
}: {
  runId: string;
  index: number;
  versions: number;
}): ReactNode {
  const [view, setView] = useState<(typeof VIEWS)[number]>('Changes');
  const wanted = useMemo(
    () => ({ runId, start: Math.max(0, index - 1), count: index === 0 ? 1 : 2, whole: true, versions, index }),
    [runId, index, versions],
  );
  const loaded = useLatest<typeof wanted, Awaited<ReturnType<typeof askVersions>>>(wanted, askVersions);
  const [subject, before] = useMemo(() => {
    const found = loaded?.answer.ok ? loaded.answer.value : [];
    return found.toReversed().flatMap(({ record, position }) => {
      if (!record) return [];
      const whole = recordSubject('', record);
      // Its position and time always differ, and the list has them.
      return { ...whole, name: position, parts: whole.parts.filter(({ title }) => title !== 'Record') };
    });
  }, [loaded]);
  return (
    <aside className="column inspector" aria-label="Version" aria-busy={loaded?.question.index !== index}>
      <header className="bar slim">
        <Segments label="Show" options={[...VIEWS]} value={view} onChange={setView} />
      </header>
      <Scroller className="fill inspector-sections">
        {loaded?.answer.ok === false && <ErrorState error={loaded.answer.error} />}
        {subject && before && view === 'Changes' ? (
          <Comparison pinned={before} selected={subject} />
        ) : (
          subject?.parts.map((part) => (
            <PartView key={part.title} part={part} view="Tree" tombstone={subject.tombstone} tools={{}} />
          ))
        )}
      </Scroller>
    </aside>
  );
}
