import { File, GitCommitVertical, Rows3, SquareTerminal, Table2, Workflow } from 'lucide-react';
import { allConnections, type Connection, isSaved } from '../../../shared/connections.ts';
import { plainSearch } from '../browser/request.ts';
import { openStreamTab } from '../events/actions.ts';
import { openPipelineTab } from '../feldera/actions.ts';
import { openFileQuery } from '../files/queries.ts';
import { openSourceQuery } from '../ksqldb/actions.ts';
import type { PaletteItem } from '../palette/sources.ts';
import { openBlankTab, openDeclaredTab, openTopicTab } from '../tabs/actions.ts';
import { useWorkspace } from '../workspace/store.ts';
import { type Content, listedContents } from './rows.ts';
import { useListings } from './store.ts';

function itemsOf(id: string, row: Content): PaletteItem[] {
  const item = (
    group: string,
    icon: PaletteItem['icon'],
    label: string,
    open: (connectionId: string, name: string) => void,
  ): PaletteItem[] => [{ group, icon, label, open: () => open(id, label) }];
  if (row.kind === 'topic') {
    const search = (text: string): void => openTopicTab(id, row.topic.name, { search: plainSearch(text) });
    return item('Topics', Rows3, row.topic.name, openTopicTab).map((topic) => ({ ...topic, search }));
  }
  if (row.kind === 'file' && !row.listed.missing)
    return item('Files', File, row.listed.file.name, (_, name) => openFileQuery(name));
  if (row.kind === 'declaration' && ['STREAM', 'TABLE'].includes(row.declaration.kind))
    return item('Streams and tables', Table2, row.declaration.name, openDeclaredTab);
  if (row.kind === 'ksqldb' && row.content.kind === 'source')
    return item('Streams and tables', Table2, row.content.source.name, openSourceQuery);
  if (row.kind === 'events' && row.content.kind === 'stream')
    return item('Event streams', GitCommitVertical, row.content.stream, openStreamTab);
  if (row.kind === 'feldera' && row.content.kind === 'pipeline')
    return item('Pipelines', Workflow, row.content.status.name, openPipelineTab);
  return [];
}

/** How an item names the connection that it belongs to. */
export function onConnection(connectionId: string | undefined): Pick<PaletteItem, 'detail' | 'colour'> {
  const connection = allConnections(useWorkspace.getState().connections).find(({ id }) => id === connectionId);
  return { detail: connection?.name, colour: connection && isSaved(connection) ? connection.colour : undefined };
}

/** What the sidebar has learnt of a connection, folded or not. */
export function connectionItems({ id, name }: Connection): PaletteItem[] {
  const place = onConnection(id);
  const declared = (useWorkspace.getState().declarations ?? [])
    .filter(({ connectionId }) => connectionId === id)
    .map((declaration): Content => ({ kind: 'declaration', declaration, expanded: false }));
  return [
    ...[...listedContents(useListings.getState()[id]), ...declared]
      .flatMap((row) => itemsOf(id, row))
      .map((item) => ({ ...item, ...place })),
    {
      group: 'Connections',
      icon: SquareTerminal,
      label: `New query on ${name}`,
      colour: place.colour,
      open: () => openBlankTab(id),
    },
  ];
}
