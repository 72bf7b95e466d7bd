import type { Pipeline, PipelineStatus, Relation } from '../../../shared/feldera.ts';
import type { Reply } from '../../../shared/ipc.ts';
import type { Contents } from '../connections/rows.ts';

/** `details` has the pipelines that have been expanded, by name. */
export function pipelineContents(
  pipelines: readonly PipelineStatus[],
  details: ReadonlyMap<string, Reply<Pipeline>>,
): Contents {
  return ({ filtered, matches, toggled, add }) => {
    function addRelation(status: PipelineStatus, kind: 'table' | 'view', relation: Relation): void {
      const name = `${kind} ${status.name} ${relation.name}`;
      const expanded = toggled('feldera', name) === true;
      add({ kind: 'feldera', content: { kind, status, relation, expanded } }, 3, name);
      if (!expanded) return;
      for (const [index, column] of relation.columns.entries())
        add({ kind: 'feldera', content: { kind: 'column', column } }, undefined, `column ${index} ${name}`);
    }

    let isEmpty = true;
    for (const status of pipelines) {
      const { name } = status;
      const reply = details.get(name);
      const wanted = (relation: Relation): boolean => matches(`${name} ${relation.name}`);
      const tables = reply?.ok ? reply.value.tables.filter(wanted) : [];
      const views = reply?.ok ? reply.value.views.filter(wanted) : [];
      const count = tables.length + views.length;
      if (!matches(name) && count === 0) continue;
      isEmpty = false;
      const expanded = !matches(name) || toggled('feldera', `pipeline ${name}`) === true;
      add({ kind: 'feldera', content: { kind: 'pipeline', status, expanded } }, 2, `pipeline ${name}`);
      if (!expanded) continue;
      for (const table of tables) addRelation(status, 'table', table);
      for (const view of views) addRelation(status, 'view', view);
      if (reply?.ok === false) add({ kind: 'error', error: reply.error }, undefined, name);
      else if (count === 0)
        add({ kind: 'note', text: reply ? 'No compiled tables or views' : 'Loading…' }, undefined, name);
    }
    if (!filtered) add({ kind: 'feldera', content: { kind: 'new' } }, 2, 'new');
    else if (isEmpty) add({ kind: 'note', text: 'Nothing matches' });
  };
}
