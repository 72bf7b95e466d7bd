import type { SqlType } from '../../shared/types.ts';
import type { Knowledge } from './knowledge.ts';
import type { Outline } from './outline.ts';

interface SavedResult {
  readonly name: string;
  /** A struct of its columns. */
  readonly type: SqlType;
}

function outlineOfType(type: SqlType): Outline {
  const members = type.kind === 'STRUCT' ? type.fields : [];
  return {
    kinds: 0,
    scale: 0,
    described: type,
    members: members.map((field) => [field.name, outlineOfType(field.type)]),
    element: type.kind === 'ARRAY' ? outlineOfType(type.element) : undefined,
  };
}

/** A connection as SQL and Datalog see it, where a saved result hides a topic of its name. */
export function withSavedResults(knowledge: Knowledge, results: readonly SavedResult[]): Knowledge {
  const find = (name: string): SavedResult | undefined =>
    results.find((result) => result.name.toUpperCase() === name.toUpperCase());
  return {
    get topics() {
      return [...results, ...(knowledge.topics ?? []).filter(({ name }) => !find(name))];
    },
    get streams() {
      return knowledge.streams;
    },
    lacks: (name) => !find(name) && knowledge.lacks(name),
    outline(name) {
      const result = find(name);
      return result ? outlineOfType(result.type) : knowledge.outline(name);
    },
    learn: (names) => knowledge.learn([...names].filter((name) => !find(name))),
  };
}
