import type { Branch, Contents } from '../connections/rows.ts';

/** `recent` is absent for a user who may not read `$all`. */
function addStore({ filter, matches, add }: Branch, recent: readonly string[] | undefined, level: 2 | 3): void {
  const caption = (text: string): void =>
    add({ kind: 'events', content: { kind: 'caption', text, level } }, undefined, text);
  const streams = recent?.filter(matches) ?? [];
  add({ kind: 'events', content: { kind: 'find', name: filter || undefined } }, level, 'find');
  if (!filter) {
    if (recent) add({ kind: 'events', content: { kind: 'all' } }, level, 'all');
    add({ kind: 'events', content: { kind: 'subscriptions' } }, level, 'subscriptions');
    if (!recent) caption('This user may not read $all, so streams open by name.');
  }
  if (streams.length > 0) caption('Recently changed');
  for (const stream of streams) add({ kind: 'events', content: { kind: 'stream', stream } }, level, `stream ${stream}`);
}

export function storeContents(recent: readonly string[] | undefined): Contents {
  return (branch) => addStore(branch, recent, 2);
}

export function sandboxContents(topics: Contents, recent: readonly string[] = []): Contents {
  return (branch) => {
    const { filter, toggled, add } = branch;
    const expanded = toggled('events', 'store') === true;
    topics(branch);
    if (filter && !expanded) return;
    add({ kind: 'events', content: { kind: 'store', expanded } }, 2, 'store');
    if (!expanded) return;
    add({ kind: 'events', content: { kind: 'caption', text: 'Lasts until Riffle closes', level: 3 } });
    addStore(branch, recent, 3);
  };
}
