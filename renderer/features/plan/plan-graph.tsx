import './plan.css';
import { type ReactNode, useCallback, useState } from 'react';
import type { PlanNode } from '../../../shared/run.ts';
import { groupDigits } from '../../../shared/wording.ts';
import { layOut } from './layout.ts';

const CARD = { minWidth: 260, maxWidth: 400, height: 48 };
const GAP = { x: 24, y: 24 };
/** Between the ends of a join's two edges. */
const PORT_SPACING = 56;

interface Point {
  readonly left: number;
  readonly top: number;
}

function edge(from: Point, to: Point, width: number, offset: number): string {
  const [x1, y1] = [from.left + width / 2, from.top + CARD.height];
  const [x2, y2] = [to.left + width / 2 + offset, to.top - 1];
  const bend = y2 - GAP.y / 2 - 2;
  const radius = Math.min(6, Math.abs(x2 - x1) / 2);
  const turn = Math.sign(x2 - x1) * radius;
  const line = `M${x1} ${y1}V${bend - radius}q0 ${radius} ${turn} ${radius}H${x2 - turn}q${turn} 0 ${turn} ${radius}V${y2}`;
  return `${line}m-3.5 -4l3.5 4l3.5 -4`;
}

export function PlanGraph({ plan }: { plan: readonly PlanNode[] }): ReactNode {
  const [room, setRoom] = useState(0);
  const measure = useCallback((pane: HTMLDivElement) => {
    const observer = new ResizeObserver(([entry]) => setRoom(entry?.contentRect.width ?? 0));
    observer.observe(pane);
    return () => observer.disconnect();
  }, []);
  const places = layOut(plan);
  const columns = Math.max(...[...places.values()].map(({ column }) => column)) + 1;
  const width = Math.max(CARD.minWidth, Math.min(CARD.maxWidth, Math.floor((room + GAP.x) / columns) - GAP.x));
  const corner = (id: number): Point => {
    const { row = 0, column = 0 } = places.get(id) ?? {};
    return { left: column * (width + GAP.x), top: row * (CARD.height + GAP.y) };
  };
  const corners = plan.map(({ id }) => corner(id));
  const size = {
    width: Math.max(...corners.map(({ left }) => left)) + width,
    height: Math.max(...corners.map(({ top }) => top)) + CARD.height,
  };
  const edges = plan.flatMap(({ id, inputs }) =>
    inputs.map((input, port) =>
      edge(corner(input), corner(id), width, (port - (inputs.length - 1) / 2) * PORT_SPACING),
    ),
  );
  return (
    <div ref={measure} className="plan">
      <div style={size}>
        <svg {...size} aria-hidden="true">
          <path d={edges.join('')} />
        </svg>
        <ul aria-label="Plan">
          {plan.map((node) => (
            <Step key={node.id} node={node} corner={corner(node.id)} width={width} />
          ))}
        </ul>
      </div>
    </div>
  );
}

function Step({ node, corner, width }: { node: PlanNode; corner: Point; width: number }): ReactNode {
  const { operator, detail, rowsIn, rowsOut, unmatched } = node;
  return (
    <li className="plan-step" style={{ width, height: CARD.height, ...corner }}>
      <p>
        <strong className="fill truncate">{operator}</strong>
        <span className="muted">
          <b className="figures">{groupDigits(rowsIn)}</b> in
        </span>
        <span className="muted">
          <b className="figures">{groupDigits(rowsOut)}</b> out
        </span>
      </p>
      <p>
        <code className="fill truncate muted" title={detail}>
          {detail}
        </code>
        {unmatched !== undefined && (
          <span className={unmatched > 0 ? 'plan-unmatched' : 'muted'}>{groupDigits(unmatched)} unmatched</span>
        )}
      </p>
    </li>
  );
}
