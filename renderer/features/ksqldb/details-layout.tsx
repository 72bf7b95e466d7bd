import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { Facts } from '../../ui/facts.tsx';
import { Segments } from '../../ui/segments.tsx';
import { useConnectionName } from '../connections/connection-name.ts';

export function useServerChange(connectionId: string, onChange: () => void): void {
  const tell = useEffectEvent(onChange);
  useEffect(
    () => window.riffle.on('ksqldb.changed', (event) => event.connectionId === connectionId && tell()),
    [connectionId],
  );
}

interface DetailsLayoutProps {
  readonly connectionId: string;
  readonly facts: Readonly<Record<string, ReactNode>>;
  readonly actions: ReactNode;
  /** By title. The first shows at first. */
  readonly sections: Readonly<Record<string, ReactNode>>;
}

export function DetailsLayout({ connectionId, facts, actions, sections }: DetailsLayoutProps): ReactNode {
  const server = useConnectionName(connectionId);
  const titles = Object.keys(sections).filter((title) => sections[title]);
  const [chosen, setChosen] = useState<string>();
  const shown = titles.find((title) => title === chosen) ?? titles[0] ?? '';
  return (
    <>
      <div className="server-head">
        <Facts facts={{ ...facts, Server: server }} />
        <div className="actions">{actions}</div>
      </div>
      <div className="bar">
        <Segments label="Show" options={titles} value={shown} onChange={setChosen} />
      </div>
      <div key={shown} className="fill">
        {sections[shown]}
      </div>
    </>
  );
}
