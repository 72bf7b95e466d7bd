import { comparePositions } from '../../../shared/events.ts';
import { placeName, type Relative } from '../../../shared/related-events.ts';

/** Deeper events are drawn at this depth, with their true one as a number. */
export const DRAWN_LEVELS = 16;

export interface TreeNode {
  /** Its `placeName`. */
  readonly key: string;
  readonly event: Relative;
  readonly effects: TreeNode[];
  cause?: TreeNode;
  /** Why an event that names a cause is drawn as a root. */
  cut?: 'orphan' | 'cycle';
}

export interface TreeRow {
  readonly node: TreeNode;
  readonly depth: number;
  /** For each drawn level down to its own, whether a later effect follows there. */
  readonly lines: readonly boolean[];
}

function inLogOrder(a: Relative, b: Relative): number {
  if (a.position && b.position) return comparePositions(a.position, b.position);
  return a.created - b.created || (a.stream === b.stream ? Number(a.revision - b.revision) : 0);
}

/** Each cycle is cut above its oldest event. */
function cutCycles(nodes: readonly TreeNode[]): void {
  const walkOf = new Map<TreeNode, number>();
  for (const [walk, start] of nodes.entries()) {
    let node: TreeNode | undefined = start;
    for (; node && !walkOf.has(node); node = node.cause) walkOf.set(node, walk);
    if (!node || walkOf.get(node) !== walk) continue;
    let oldest = node;
    for (let each = node.cause; each && each !== node; each = each.cause) {
      if (inLogOrder(each.event, oldest.event) < 0) oldest = each;
    }
    [oldest.cause, oldest.cut] = [undefined, 'cycle'];
  }
}

/** The roots. They, and each event's effects, are in the log's order. */
export function buildTree(events: readonly Relative[]): TreeNode[] {
  const nodes = events.toSorted(inLogOrder).map((event): TreeNode => ({ key: placeName(event), event, effects: [] }));
  // A server lets an id be used twice. The first event keeps it.
  const named = new Map(
    nodes.toReversed().flatMap((node) => [[node.event.id, node] as const, [node.key, node] as const]),
  );
  for (const node of nodes) {
    if (node.event.cause === undefined) continue;
    const cause = named.get(node.event.cause);
    // By a common convention, the first event of a correlation is its own cause.
    if (!cause) node.cut = 'orphan';
    else if (cause !== node) node.cause = cause;
  }
  cutCycles(nodes);
  for (const node of nodes) node.cause?.effects.push(node);
  return nodes.filter(({ cause }) => !cause);
}

/** With no recursion, as a chain may be thousands deep. */
export function treeRows(roots: readonly TreeNode[], folded: ReadonlySet<string>): TreeRow[] {
  const rows: TreeRow[] = [];
  const pending = roots.map((node): TreeRow => ({ node, depth: 0, lines: [] })).reverse();
  for (let row = pending.pop(); row; row = pending.pop()) {
    rows.push(row);
    if (folded.has(row.node.key)) continue;
    const above = row.lines.slice(0, DRAWN_LEVELS - 1);
    for (const [fromEnd, node] of row.node.effects.toReversed().entries()) {
      pending.push({ node, depth: row.depth + 1, lines: [...above, fromEnd > 0] });
    }
  }
  return rows;
}
