import type { Connection, TopicInfo } from '../../../shared/connections.ts';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { WorkspaceDeclaration } from '../../../shared/workspace.ts';

export type TopicList =
  /** A refresh keeps the earlier topics in view. */
  | { readonly kind: 'loading' | 'loaded'; readonly topics: readonly TopicInfo[] }
  | { readonly kind: 'failed'; readonly error: ErrorInfo };

export interface TreeRow {
  readonly key: string;
  /** Absent on a row that only informs, which the arrow keys pass over. */
  readonly level?: 1 | 2 | 3;
}

type Content =
  | { readonly kind: 'connection'; readonly list: TopicList | undefined }
  | { readonly kind: 'groups' | 'schemas' }
  | { readonly kind: 'declaration'; readonly declaration: WorkspaceDeclaration; readonly expanded: boolean }
  | { readonly kind: 'columns'; readonly declaration: WorkspaceDeclaration }
  | { readonly kind: 'topic'; readonly topic: TopicInfo }
  | { readonly kind: 'internal'; readonly count: number; readonly expanded: boolean }
  | { readonly kind: 'note'; readonly text: string }
  | { readonly kind: 'error'; readonly error: ErrorInfo };

export type Row = TreeRow & Content & { readonly connection: Connection };

interface Sources {
  readonly list: TopicList | undefined;
  readonly declarations: readonly WorkspaceDeclaration[];
  /** What the user has opened or closed, by row key. */
  readonly toggled: Readonly<Record<string, boolean | undefined>>;
  /** A name must have each of its words. */
  readonly filter: string;
}

/** A connection and all that shows under it, flat, so that only the rows in view need be drawn. */
export function connectionRows(connection: Connection, { list, declarations, toggled, filter }: Sources): Row[] {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = ({ name }: { name: string }): boolean => words.every((word) => name.toLowerCase().includes(word));
  const keyOf = (kind: Row['kind'], name = ''): string => `${connection.id} ${kind} ${name}`;
  const rows: Row[] = [];
  const add = (content: Content, level?: Row['level'], name?: string): void => {
    rows.push({ key: keyOf(content.kind, name), level, connection, ...content });
  };

  add({ kind: 'connection', list }, 1);
  if (list && connection.kind === 'kafka' && words.length === 0) {
    if (list.kind !== 'failed') add({ kind: 'groups' }, 2);
    if (connection.registry) add({ kind: 'schemas' }, 2);
  }
  // Declarations need no cluster, so they show from the start, until the connection is collapsed by hand.
  if (list || toggled[keyOf('connection')] !== false) {
    for (const declaration of declarations.filter((each) => each.connectionId === connection.id && matches(each))) {
      const expanded = toggled[keyOf('declaration', declaration.text)] === true;
      add({ kind: 'declaration', declaration, expanded }, 2, declaration.text);
      if (expanded) add({ kind: 'columns', declaration }, undefined, declaration.text);
    }
  }
  if (list?.kind === 'failed') add({ kind: 'error', error: list.error });
  if (!list && words.length > 0) add({ kind: 'note', text: 'Expand to search its topics' });
  if (!list || list.kind === 'failed') return rows;

  const matching = list.topics.filter(matches);
  const internal = matching.filter((topic) => topic.internal);
  const expanded = toggled[keyOf('internal')] === true;
  for (const topic of matching) if (!topic.internal) add({ kind: 'topic', topic }, 2, topic.name);
  if (internal.length > 0) add({ kind: 'internal', count: internal.length, expanded }, 2);
  if (expanded) for (const topic of internal) add({ kind: 'topic', topic }, 3, topic.name);
  if (matching.length === 0) {
    const none = list.topics.length > 0 ? 'No topic matches' : 'No topics';
    add({ kind: 'note', text: list.kind === 'loading' ? 'Loading topics…' : none });
  }
  return rows;
}
