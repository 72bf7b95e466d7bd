import '../inspector/inspector.css';
import { type ReactNode, useMemo } from 'react';
import { jsonEntries } from '../../../shared/json-entries.ts';
import { Comparison } from '../inspector/comparison.tsx';
import type { Subject } from '../inspector/subject.ts';
import { indentJson } from '../produce/indent-json.ts';

type Version = readonly [name: string, json: string];

function subjectOf(name: string, json: string): Subject {
  const items = jsonEntries(indentJson(json, '')).map(([name, cell]) => ({ name, cell }));
  return { name, parts: [{ title: 'Metadata', kind: 'columns', items }] };
}

export function MetadataChanges({ before, after }: { before: Version; after: Version }): ReactNode {
  const [pinned, selected] = useMemo(() => [subjectOf(...before), subjectOf(...after)] as const, [before, after]);
  return (
    <div className="inspector metadata-changes">
      <Comparison pinned={pinned} selected={selected} />
    </div>
  );
}
