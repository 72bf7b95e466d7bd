import { RefreshCw } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import type { SavedMetadata } from '../../../shared/calls/stream-admin.ts';
import { MAX_REVISION } from '../../../shared/events.ts';
import { formatTime } from '../../lib/format.ts';
import { useReply } from '../../lib/use-reply.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button, IconButton } from '../../ui/button.tsx';
import { indentJson } from '../produce/indent-json.ts';
import { clipboardText, display } from '../values/display.ts';
import { MetadataChanges } from './metadata-changes.tsx';
import { readMembers, rebase } from './metadata-draft.ts';
import { MetadataFields } from './metadata-fields.tsx';
import { SaveMetadataDialog } from './save-metadata-dialog.tsx';

const CHECK_AFTER_MS = 150;
const QUOTED_LENGTH = 200;

/** A draft outlasts its editor, with the metadata that it began from. */
const drafts = new Map<string, { saved: SavedMetadata; draft: string }>();

interface MetadataEditorProps {
  readonly connectionId: string;
  readonly stream: string;
  readonly loaded: SavedMetadata;
  readonly onReload: () => void;
}

export function MetadataEditor({ connectionId, stream, loaded, onReload }: MetadataEditorProps): ReactNode {
  const key = JSON.stringify([connectionId, stream]);
  const [saved, setSaved] = useState(drafts.get(key)?.saved ?? loaded);
  const [draft, setDraft] = useState(() => drafts.get(key)?.draft ?? indentJson(loaded.json));
  const [theirs, setTheirs] = useState<SavedMetadata>();
  const [reviewing, setReviewing] = useState(false);
  const members = readMembers(draft);
  const edited = !members || indentJson(draft, '') !== saved.json;
  const check = useReply('stream.checkMetadata', { json: draft }, { afterMs: CHECK_AFTER_MS });
  const fault = check?.ok === false ? check.error : undefined;
  useEffect(() => {
    if (edited) drafts.set(key, { saved, draft });
    else drafts.delete(key);
  }, [key, edited, saved, draft]);
  const startFrom = (metadata: SavedMetadata, json = indentJson(metadata.json)): void => {
    setSaved(metadata);
    setDraft(json);
    setTheirs(undefined);
  };

  return (
    <section className="column stream-metadata" aria-label="Stream metadata">
      <header className="bar slim">
        <span className="fill truncate muted" role="status">
          {saved.created === undefined
            ? 'This stream has no metadata yet.'
            : `Metadata revision ${saved.revision}, of ${formatTime(saved.created)}`}
        </span>
        <IconButton icon={RefreshCw} label="Read the metadata again" disabled={edited} onClick={onReload} />
      </header>
      {theirs && (
        <Banner
          tone="error"
          message={`Nothing was saved: someone else has changed the metadata. Expected ${saved.revision === undefined ? 'none' : `revision ${saved.revision}`}, found ${theirs.revision ?? 'none'}.`}
          hint="Your draft is kept."
        >
          <Button disabled={!members} onClick={() => startFrom(theirs, rebase(saved.json, draft, theirs.json))}>
            Add my changes to theirs
          </Button>
        </Banner>
      )}
      {saved.unusable && (
        <Banner
          tone="warning"
          message="The saved metadata is not a JSON object, so the server ignores it. Saving replaces it."
          hint={display(saved.unusable.cell, QUOTED_LENGTH).text}
        />
      )}
      {clipboardText(readMembers(saved.json)?.get('$tb')) === String(MAX_REVISION) && (
        <Banner tone="info" message="This stream is soft-deleted." hint="An append revives it." />
      )}
      <div className="fill metadata-form">
        <div className="form">
          {theirs && <MetadataChanges before={['What you edited', saved.json]} after={['Theirs', theirs.json]} />}
          <MetadataFields members={members} onDraft={setDraft} />
        </div>
        <div className="metadata-json">
          <h3 className="caption">As JSON, with any members of your own</h3>
          <textarea
            className="input code-block"
            aria-label="Metadata as JSON"
            aria-invalid={fault !== undefined}
            spellCheck={false}
            value={draft}
            onChange={({ target }) => setDraft(target.value)}
          />
        </div>
      </div>
      {fault && <Banner tone="error" {...fault} />}
      <footer className="bar">
        <span className="fill" />
        <Button
          disabled={!edited}
          onClick={() => startFrom(theirs ?? ((loaded.revision ?? -1n) > (saved.revision ?? -1n) ? loaded : saved))}
        >
          Discard changes
        </Button>
        <Button
          variant="primary"
          disabled={!(edited || saved.unusable) || !check?.ok || theirs !== undefined}
          onClick={() => setReviewing(true)}
        >
          Review and save
        </Button>
      </footer>
      {reviewing && (
        <SaveMetadataDialog
          connectionId={connectionId}
          stream={stream}
          saved={saved}
          json={draft}
          onOutcome={({ kind, current }) => (kind === 'saved' ? startFrom(current) : setTheirs(current))}
          onClose={() => setReviewing(false)}
        />
      )}
    </section>
  );
}
