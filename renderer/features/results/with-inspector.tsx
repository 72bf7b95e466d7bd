import { type ReactNode, useState } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import type { Row } from '../../../shared/result.ts';
import type { QueryTab, ViewTab } from '../../../shared/workspace.ts';
import { useCommand } from '../../lib/commands.ts';
import { RowInspector } from '../inspector/row-inspector.tsx';
import { useInspecting } from '../profiles/use-inspecting.ts';
import { resultKey, useRun } from '../runs/store.ts';
import { useInFront } from '../tabs/in-front.ts';
import { SavedPanel } from '../workspace/saved-panel.tsx';
import { ResultPane } from './result-pane.tsx';

interface WithInspectorProps {
  readonly tab: QueryTab | ViewTab;
  /** Lays the result out with whatever else the inspector stands beside. */
  readonly children?: (result: ReactNode) => ReactNode;
}

/** A tab's result, and the inspector of its selected row. */
export function WithInspector({ tab, children = (result) => result }: WithInspectorProps): ReactNode {
  const inFront = useInFront();
  const currentResult = useRun(tab.id, resultKey);
  const [selection, setSelection] = useState<{ result?: string; row: Row }>();
  const [inspecting, setInspecting] = useInspecting(tab.id);
  const selectedRow = selection?.result === currentResult ? selection?.row : undefined;
  useCommand('inspector', () => setInspecting(!inspecting), inFront && selectedRow !== undefined);
  return (
    <Group className="fill" disabled={!inFront}>
      <Panel id={`${tab.id}-work`} minSize={320}>
        {children(
          <ResultPane
            tab={tab}
            inspecting={selectedRow && inspecting}
            onInspect={setInspecting}
            onSelect={(row) => setSelection({ result: currentResult, row })}
          />,
        )}
      </Panel>
      {selectedRow && inspecting && (
        <>
          <Separator className="splitter" aria-label="Resize the inspector" />
          <SavedPanel
            name="inspector"
            id={`${tab.id}-inspector`}
            defaultSize={360}
            minSize={240}
            groupResizeBehavior="preserve-pixel-size"
          >
            <RowInspector tab={tab} row={selectedRow} onClose={() => setInspecting(false)} />
          </SavedPanel>
        </>
      )}
    </Group>
  );
}
