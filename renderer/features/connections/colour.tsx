import './colour.css';
import { Circle, Diamond, type LucideIcon, Square, Star, Triangle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ConnectionColour } from '../../../shared/connection-colours.ts';
import { rulesOf } from '../../../shared/connection-kinds.ts';
import type { SavedConnection } from '../../../shared/connections.ts';
import { useWorkspace } from '../workspace/store.ts';

/** Each colour has a shape of its own, for those who cannot tell the colours apart. */
const SHAPES: Record<ConnectionColour, LucideIcon> = {
  red: Triangle,
  amber: Diamond,
  green: Circle,
  blue: Square,
  purple: Star,
};

export function useSavedConnection(connectionId: string | undefined): SavedConnection | undefined {
  return useWorkspace((state) => state.connections.find(({ id }) => id === connectionId));
}

export function ColourShape({ colour }: { colour: ConnectionColour }): ReactNode {
  const Shape = SHAPES[colour];
  return <Shape className="colour-shape" data-colour={colour} />;
}

/** Names a connection that has a colour, across the tab or the dialog that acts on it. */
export function ConnectionBand({ connectionId, lead }: { connectionId?: string; lead?: string }): ReactNode {
  const connection = useSavedConnection(connectionId);
  if (!connection?.colour) return null;
  return (
    <p className="connection-band" role="note" aria-label="Connection" data-colour={connection.colour}>
      <ColourShape colour={connection.colour} />
      {lead && <span>{lead}</span>}
      <strong className="truncate">{connection.name}</strong>
      <span className="truncate fill">{rulesOf(connection).address(connection)}</span>
    </p>
  );
}
