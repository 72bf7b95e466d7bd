import { ChevronRight } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useMemo, useState } from 'react';
import { groupDigits } from '../../../shared/wording.ts';
import { formatTime } from '../../lib/format.ts';
import { type Column, DataTable } from '../../ui/data-table.tsx';
import { formatGap } from '../events/gap.ts';
import { DRAWN_LEVELS, type TreeNode, type TreeRow, treeRows } from './causation-tree.ts';

interface TreeTableProps {
  readonly roots: readonly TreeNode[];
  /** Keys, both. */
  readonly followed?: string;
  readonly selected?: string;
  readonly besideInspector: boolean;
  readonly onSelect: (key: string | undefined) => void;
  readonly onOpen: (node: TreeNode) => void;
}

const EVENT_WIDTH = 210;
const LEVEL_WIDTH = 16;
const CUTS = { orphan: 'cause not found', cycle: 'in a cycle' };

const COLUMNS: readonly Column<TreeRow>[] = [
  { title: 'Stream', cell: ({ node }) => node.event.stream },
  { title: 'Revision', width: 76, numeric: true, cell: ({ node }) => String(node.event.revision) },
  {
    title: 'Since cause',
    width: 96,
    numeric: true,
    cell: ({ node: { event, cause } }) => cause && formatGap(event.created - cause.event.created),
  },
];

/** Left out beside the inspector, which shows it and needs the room. */
const CREATED: Column<TreeRow> = {
  title: 'Created',
  width: 108,
  numeric: true,
  cell: ({ node }) => (
    <span className="muted" title={formatTime(node.event.created)}>
      {formatTime(node.event.created).split(' ').at(-1)}
    </span>
  ),
};

export function TreeTable({ roots, followed, selected, besideInspector, onSelect, onOpen }: TreeTableProps): ReactNode {
  const [folded, setFolded] = useState<ReadonlySet<string>>(new Set());
  const rows = useMemo(() => treeRows(roots, folded), [roots, folded]);
  const deepest = useMemo(() => rows.reduce((most, { lines }) => Math.max(most, lines.length), 0), [rows]);
  const toggle = ({ key }: TreeNode): void =>
    setFolded(new Set(folded.has(key) ? [...folded].filter((other) => other !== key) : [...folded, key]));

  const onKeyDown = ({ key }: KeyboardEvent): void => {
    const node = rows.find((row) => row.node.key === selected)?.node;
    if (!node) return;
    const isOpen = node.effects.length > 0 && !folded.has(node.key);
    if (key === 'Enter') onOpen(node);
    else if (key === (isOpen ? 'ArrowLeft' : 'ArrowRight') && node.effects.length > 0) toggle(node);
    else if (key === 'ArrowLeft' && node.cause) onSelect(node.cause.key);
  };

  const branch = ({ node, depth, lines }: TreeRow): ReactNode => (
    <span className="causation-branch" data-depth={depth}>
      {[...lines.entries()].map(([level, goesOn]) => (
        <span key={level} className="causation-line" data-through={goesOn} data-turn={level === lines.length - 1} />
      ))}
      {node.effects.length > 0 ? (
        <button
          type="button"
          className="causation-node"
          tabIndex={-1}
          aria-label={`Effects of ${node.event.type}`}
          aria-expanded={!folded.has(node.key)}
          onClick={() => toggle(node)}
        >
          <ChevronRight />
        </button>
      ) : (
        <span className="causation-node" />
      )}
      <span className="truncate causation-type">{node.event.type}</span>
      {depth > DRAWN_LEVELS && <span className="value-note">depth {groupDigits(depth)}</span>}
      {node.key === followed && <span className="value-note">followed</span>}
      {node.cut && (
        <span className="value-note causation-cut" title={`It names ${node.event.cause} as its cause.`}>
          {CUTS[node.cut]}
        </span>
      )}
    </span>
  );

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the table within has the focus
    <div className="fill causation-tree" onKeyDown={onKeyDown}>
      <DataTable
        label="Causation tree"
        columns={[
          { title: 'Event', width: EVENT_WIDTH + LEVEL_WIDTH * deepest, cell: branch },
          ...COLUMNS,
          ...(besideInspector ? [] : [CREATED]),
        ]}
        rows={rows}
        rowKey={({ node }) => node.key}
        selection={{
          keys: selected === undefined ? [] : [selected],
          onChange: (keys) => onSelect(keys.at(-1)?.toString()),
        }}
      />
    </div>
  );
}
