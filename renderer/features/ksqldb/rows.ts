import type { ServerCatalog } from '../../../shared/calls/ksqldb.ts';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { ServerSource } from '../../../shared/ksqldb.ts';
import type { Contents } from '../connections/rows.ts';

export function serverContents({ sources, topics, queries, failures }: ServerCatalog): Contents {
  return ({ filtered, matches, toggled, add }) => {
    let isEmpty = true;

    function addFolder<Item>(label: string, items: Item[], addItem: (item: Item) => void, failure?: ErrorInfo): void {
      if (filtered && items.length === 0) return;
      isEmpty = false;
      // A folder that was closed must not hide what the filter finds.
      const name = filtered ? `${label} found` : label;
      const expanded = toggled('folder', name) ?? (filtered || label !== 'Topics' || failure !== undefined);
      add({ kind: 'folder', label, count: items.length, expanded }, 2, name);
      if (expanded && failure) add({ kind: 'error', error: failure }, undefined, label);
      if (expanded) for (const item of items) addItem(item);
    }

    function addSource(source: ServerSource): void {
      const name = `source ${source.name}`;
      const expanded = toggled('ksqldb', name) === true;
      add({ kind: 'ksqldb', content: { kind: 'source', source, expanded } }, 3, name);
      if (!expanded) return;
      for (const [index, field] of source.fields.entries())
        add({ kind: 'ksqldb', content: { kind: 'field', field } }, undefined, `field ${index} ${source.name}`);
    }

    const matching = sources.filter(({ name }) => matches(name));
    const ofKind = (wanted: ServerSource['kind']): ServerSource[] => matching.filter(({ kind }) => kind === wanted);
    addFolder('Streams', ofKind('STREAM'), addSource);
    addFolder('Tables', ofKind('TABLE'), addSource);
    addFolder(
      'Queries',
      queries.filter(({ id }) => matches(id)),
      (query) => add({ kind: 'ksqldb', content: { kind: 'query', query } }, 3, `query ${query.id}`),
      failures.queries,
    );
    addFolder(
      'Topics',
      topics.filter(({ name }) => matches(name)),
      (topic) => add({ kind: 'ksqldb', content: { kind: 'topic', topic } }, 3, `topic ${topic.name}`),
      failures.topics,
    );
    if (isEmpty) add({ kind: 'note', text: 'Nothing matches' });
  };
}
