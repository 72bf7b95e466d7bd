import './causation.css';
import { ListTree, RefreshCw } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { placeName } from '../../../shared/related-events.ts';
import { counted } from '../../../shared/wording.ts';
import type { RelatedTab } from '../../../shared/workspace.ts';
import { useCommand } from '../../lib/commands.ts';
import { Banner } from '../../ui/banner.tsx';
import { IconButton } from '../../ui/button.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { EmptyState, LoadingState } from '../../ui/states.tsx';
import { useConnectionName } from '../connections/connection-name.ts';
import { openStreamTab } from '../events/actions.ts';
import { ExportBanner } from '../export/export-banner.tsx';
import { ListExport } from '../export/list-export.tsx';
import { ScanSummary } from '../streams/scan-summary.tsx';
import { useLookUp } from '../streams/use-look-up.ts';
import { useInFront } from '../tabs/in-front.ts';
import { SavedPanel } from '../workspace/saved-panel.tsx';
import { RELATION_NAMES } from './actions.ts';
import { buildTree } from './causation-tree.ts';
import { RelativeInspector } from './relative-inspector.tsx';
import { TreeTable } from './tree-table.tsx';
import { useRelatives } from './use-relatives.ts';

export function RelatedView({ tab: { id, connectionId, relation } }: { tab: RelatedTab }): ReactNode {
  const { by, value, near } = relation;
  const lookUp = useLookUp(id, (runId) => window.riffle.call('related.start', { runId, connectionId, relation }));
  const { runId, coverage } = lookUp;
  const events = useRelatives(lookUp);
  const roots = useMemo(() => buildTree(events), [events]);
  const streams = useMemo(() => new Set(events.map(({ stream }) => stream)).size, [events]);
  const followed = near?.stream === undefined ? undefined : `${near.revision}@${near.stream}`;
  const [selected, setSelected] = useState(followed);
  const relative = useMemo(() => events.find((event) => placeName(event) === selected), [events, selected]);
  const [inspecting, setInspecting] = useState(true);
  const inFront = useInFront();
  useCommand('inspector', () => setInspecting(!inspecting), inFront && relative !== undefined);

  return (
    <div className="column">
      <header className="bar related-bar">
        <span className="caption">{RELATION_NAMES[by]}</span>
        <h2 className="truncate prose">{value}</h2>
        <CopyButton label="Copy the id" text={() => value} />
        <span className="fill" />
        <span className="muted truncate">{useConnectionName(connectionId)}</span>
        <IconButton icon={RefreshCw} label="Look again" onClick={lookUp.restart} />
        <ListExport
          list={
            runId && events.length > 0
              ? {
                  runId,
                  title: value,
                  noun: 'event',
                  shortfalls: coverage.complete ? [] : ['Not every event was searched.'],
                }
              : undefined
          }
          description="Saves the events that were found, oldest first, each with its cause."
          takesCommand={inFront}
        />
      </header>
      {runId && <ExportBanner tabId={runId} />}
      <Group className="fill" disabled={!inFront}>
        <Panel id={`${id}-tree`} minSize={320}>
          <div className="column">
            <ScanSummary {...lookUp}>
              {counted(events.length, 'event')}
              {streams > 1 && ` of ${counted(streams, 'stream')}`}
            </ScanSummary>
            {lookUp.phase.kind === 'failed' && <Banner tone="error" {...lookUp.phase.error} />}
            {events.length > 0 ? (
              <TreeTable
                roots={roots}
                followed={followed}
                selected={selected}
                besideInspector={inspecting && relative !== undefined}
                onSelect={setSelected}
                onOpen={({ event }) => openStreamTab(connectionId, event.stream, { at: event.revision })}
              />
            ) : lookUp.phase.kind === 'scanning' ? (
              <LoadingState label="Looking…" />
            ) : (
              <EmptyState
                icon={ListTree}
                title="No events found"
                hint={`An event is found by the ${by} id in its metadata, and none of those read has this one.`}
              />
            )}
          </div>
        </Panel>
        {relative && inspecting && (
          <>
            <Separator className="splitter" aria-label="Resize the inspector" />
            <SavedPanel
              name="inspector"
              id={`${id}-inspector`}
              defaultSize={380}
              minSize={300}
              groupResizeBehavior="preserve-pixel-size"
            >
              <RelativeInspector
                connectionId={connectionId}
                relative={relative}
                onClose={() => setSelected(undefined)}
              />
            </SavedPanel>
          </>
        )}
      </Group>
    </div>
  );
}
