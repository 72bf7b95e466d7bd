import { expect, it } from 'vitest';
import { formatGap } from '../events/gap.ts';
import { buildTree, DRAWN_LEVELS, treeRows } from './causation-tree.ts';

function rowsOf(causes, folded = []) {
  const events = causes.map((cause, at) => ({
    id: `e${at}`,
    type: 'T',
    stream: 's',
    revision: BigInt(at),
    created: at,
    cause,
  }));
  return treeRows(buildTree(events.reverse()), new Set(folded));
}

function drawn(rows) {
  return rows.map(({ node, depth }) => `${'.'.repeat(depth)}${node.event.id}${node.cut ? ` ${node.cut}` : ''}`);
}

it('hangs effects under a cause named by id or by place, and folds them', () => {
  const causes = ['e0', 'e0', '0@s', 'e1', 'gone'];
  expect(drawn(rowsOf(causes))).toEqual(['e0', '.e1', '..e3', '.e2', 'e4 orphan']);
  expect(rowsOf(causes)[2].lines).toEqual([true, false]);
  expect(drawn(rowsOf(causes, ['1@s']))).toEqual(['e0', '.e1', '.e2', 'e4 orphan']);
});

it('cuts a cycle above its oldest event, and loses none', () => {
  expect(drawn(rowsOf(['e2', 'e3', 'e1', 'e2']))).toEqual(['e1 cycle', '.e2', '..e0', '..e3']);
});

it('draws a chain of 20,000', () => {
  const last = rowsOf(Array.from({ length: 20_000 }, (_, at) => (at ? `e${at - 1}` : undefined))).at(-1);
  expect([last.depth, last.lines.length]).toEqual([19_999, DRAWN_LEVELS]);
});

it('gives the time since the cause', () => {
  expect([0, 12, 3440, -90_000].map(formatGap)).toEqual(['+0ms', '+12ms', '+3.4s', '−1m 30s']);
});
