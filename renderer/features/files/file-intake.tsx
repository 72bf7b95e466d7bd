import './files.css';
import { FilePlus2 } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useCommand } from '../../lib/commands.ts';
import { EmptyState } from '../../ui/states.tsx';
import { FileDialog } from './file-dialog.tsx';
import { addFiles, addUrl, useDrafts } from './store.ts';

const DRAG_EVENTS = ['dragenter', 'dragover', 'dragleave', 'drop'] as const;

/** Takes dropped files anywhere in the window, and tells whether some are being held over it. */
function useFileDrop(): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const onDrag = (event: DragEvent): void => {
      const { type, dataTransfer, relatedTarget } = event;
      if (!dataTransfer?.types.includes('Files')) return;
      // Chromium would navigate to the file, and the editor would paste it.
      event.preventDefault();
      event.stopPropagation();
      dataTransfer.dropEffect = 'copy';
      setOver(type === 'dragleave' ? relatedTarget !== null : type !== 'drop');
      if (type === 'drop') window.riffle.drop([...dataTransfer.files]);
    };
    const listening = new AbortController();
    for (const type of DRAG_EVENTS) window.addEventListener(type, onDrag, { capture: true, signal: listening.signal });
    // No pointer event comes during a drag, so this ends one that was cancelled with no word.
    window.addEventListener('pointermove', () => setOver(false), { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return isOver;
}

export function FileIntake(): ReactNode {
  const [draft, ...waiting] = useDrafts().drafts;
  const isOver = useFileDrop();
  useCommand('addFiles', addFiles);
  useCommand('addUrl', addUrl);
  return (
    <>
      {draft && <FileDialog key={draft.id} draft={draft} waiting={waiting} />}
      {isOver && (
        <div className="file-drop">
          <EmptyState
            icon={FilePlus2}
            title="Drop to add to Files"
            hint="CSV, TSV, NDJSON, JSON or Parquet, gzipped too"
          />
        </div>
      )}
    </>
  );
}
