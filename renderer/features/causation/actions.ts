import type { StoredEvent } from '../../../shared/events.ts';
import type { Relation } from '../../../shared/related-events.ts';
import { savePlace } from '../../../shared/stream-view.ts';
import { insertTab } from '../tabs/actions.ts';
import { wakeTab } from '../tabs/asleep.tsx';

const TITLE_ID_LENGTH = 13;

export const RELATION_NAMES = { correlation: 'Correlation', trace: 'Trace' };

interface Followed {
  readonly by: Relation['by'];
  readonly id: string;
  /** The event that was followed, or just a time. */
  readonly near?: Pick<StoredEvent, 'created'> & Partial<Pick<StoredEvent, 'position' | 'stream' | 'revision'>>;
}

export function openRelatedEvents(connectionId: string, { by, id: value, near }: Followed): void {
  const id = crypto.randomUUID();
  const saved = near && {
    created: near.created,
    position: near.position && savePlace(near.position),
    stream: near.stream,
    revision: near.revision?.toString(),
  };
  const title = `${RELATION_NAMES[by]} ${[...value].slice(0, TITLE_ID_LENGTH).join('')}`;
  wakeTab(id);
  insertTab({ kind: 'related', id, title, connectionId, relation: { by, value, near: saved } });
}
