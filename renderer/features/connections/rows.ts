import type { ListedFile } from '../../../shared/calls/files.ts';
import type { Connection, TopicInfo } from '../../../shared/connections.ts';
import type { ErrorInfo } from '../../../shared/errors.ts';
import { folded } from '../../../shared/folded.ts';
import type { WorkspaceDeclaration } from '../../../shared/workspace.ts';
import type { PipelineContent } from '../feldera/content.ts';
import type { ServerContent } from '../ksqldb/content.ts';
import type { StoreContent } from '../streams/content.ts';

/** What a connection has listed, as the function that adds its rows. */
export interface Contents {
  (branch: Branch): void;
  /** For states that change by themselves: how soon it is listed again. */
  readonly relistMs?: number;
}

export type Listing =
  /** A refresh keeps the earlier contents in view. */
  | { readonly kind: 'loading' | 'loaded'; readonly contents?: Contents }
  | { readonly kind: 'failed'; readonly error: ErrorInfo };

export interface TreeRow {
  readonly key: string;
  /** Absent on a row that only informs, which the arrow keys pass over. */
  readonly level?: 1 | 2 | 3;
}

export type Content =
  | { readonly kind: 'connection'; readonly list: Listing | undefined }
  | { readonly kind: 'groups' | 'schemas' | 'noFiles' }
  | { readonly kind: 'file'; readonly listed: ListedFile }
  | { readonly kind: 'declaration'; readonly declaration: WorkspaceDeclaration; readonly expanded: boolean }
  | { readonly kind: 'columns'; readonly declaration: WorkspaceDeclaration }
  | { readonly kind: 'topic'; readonly topic: TopicInfo }
  | { readonly kind: 'folder'; readonly label: string; readonly count: number; readonly expanded: boolean }
  | { readonly kind: 'ksqldb'; readonly content: ServerContent }
  | { readonly kind: 'feldera'; readonly content: PipelineContent }
  | { readonly kind: 'events'; readonly content: StoreContent }
  | { readonly kind: 'note'; readonly text: string }
  | { readonly kind: 'error'; readonly error: ErrorInfo };

export type Row = TreeRow & Content & { readonly connection: Connection };

/** The rows under one connection. A row's `name` tells it from the others of its kind. */
export interface Branch {
  readonly filtered: boolean;
  readonly filter: string;
  matches(name: string): boolean;
  /** Nothing, until the user has opened or closed the row. */
  toggled(kind: Row['kind'], name?: string): boolean | undefined;
  add(content: Content, level?: Row['level'], name?: string): void;
}

interface Sources {
  readonly list: Listing | undefined;
  readonly declarations: readonly WorkspaceDeclaration[];
  /** What the user has opened or closed, by row key. */
  readonly toggled: Readonly<Record<string, boolean | undefined>>;
  /** A name must have each of its words. */
  readonly filter: string;
}

export function topicContents(topics: readonly TopicInfo[]): Contents {
  return ({ matches, toggled, add }) => {
    const matching = topics.filter(({ name }) => matches(name));
    const internal = matching.filter((topic) => topic.internal);
    const expanded = toggled('folder') === true;
    for (const topic of matching) if (!topic.internal) add({ kind: 'topic', topic }, 2, topic.name);
    if (internal.length > 0) add({ kind: 'folder', label: 'Internal', count: internal.length, expanded }, 2);
    if (expanded) for (const topic of internal) add({ kind: 'topic', topic }, 3, topic.name);
    if (matching.length === 0) add({ kind: 'note', text: topics.length > 0 ? 'No topic matches' : 'No topics' });
  };
}

/** A connection and all that shows under it, flat, so that only the rows in view need be drawn. */
export function connectionRows(connection: Connection, { list, declarations, toggled, filter }: Sources): Row[] {
  const words = folded(filter).split(/\s+/).filter(Boolean);
  const keyOf = (kind: Row['kind'], name = ''): string => `${connection.id} ${kind} ${name}`;
  const rows: Row[] = [];
  const branch: Branch = {
    filtered: words.length > 0,
    filter: filter.trim(),
    matches: (name) => words.every((word) => folded(name).includes(word)),
    toggled: (kind, name) => toggled[keyOf(kind, name)],
    add: (content, level, name) => void rows.push({ key: keyOf(content.kind, name), level, connection, ...content }),
  };
  const { filtered, matches, add } = branch;

  if (filtered && connection.kind === 'files' && connection.files.length === 0) return rows;
  add({ kind: 'connection', list }, 1);
  if (list && connection.kind === 'kafka' && !filtered) {
    if (list.kind !== 'failed') add({ kind: 'groups' }, 2);
    if (connection.registry) add({ kind: 'schemas' }, 2);
  }
  // Declarations need no cluster, so they show from the start, until the connection is collapsed by hand.
  if (list || branch.toggled('connection') !== false) {
    for (const declaration of declarations) {
      if (declaration.connectionId !== connection.id || !matches(declaration.name)) continue;
      const expanded = branch.toggled('declaration', declaration.text) === true;
      add({ kind: 'declaration', declaration, expanded }, 2, declaration.text);
      if (expanded) add({ kind: 'columns', declaration }, undefined, declaration.text);
    }
  }
  if (list?.kind === 'failed') add({ kind: 'error', error: list.error });
  else if (list?.contents) list.contents(branch);
  else if (list) add({ kind: 'note', text: 'Loading…' });
  else if (filtered) add({ kind: 'note', text: 'Expand to search it' });
  return rows;
}

/** All that a connection has listed, as if every folder were open. */
export function listedContents(list: Listing | undefined): Content[] {
  const contents: Content[] = [];
  const add = (content: Content): void => void contents.push(content);
  if (list?.kind !== 'failed')
    list?.contents?.({ filtered: false, filter: '', matches: () => true, toggled: () => true, add });
  return contents;
}
