import './promote.css';
import { Rocket, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { lineAndColumn } from '../../../shared/wording.ts';
import type { QueryTab } from '../../../shared/workspace.ts';
import { useReply } from '../../lib/use-reply.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Choice } from '../../ui/choice.tsx';
import { Field } from '../../ui/field.tsx';
import { Modal } from '../../ui/modal.tsx';
import { EmptyState, ErrorState, LoadingState } from '../../ui/states.tsx';
import { openDialog } from '../connections/dialog-store.ts';
import { useConnections } from '../connections/store.ts';
import { Editor, type EditorHandle } from '../editor/editor.tsx';
import { openRunningTab } from '../tabs/actions.ts';
import { InFrontContext } from '../tabs/in-front.ts';
import { useWritesAllowed } from '../writes/store.ts';
import { WriteTarget } from '../writes/write-target.tsx';
import { NoteList } from './note-list.tsx';
import { useSamplingId } from './use-sampling-id.ts';

const MODES = [
  ['push', 'Push query'],
  ['persistent', 'Persistent query'],
] as const;
const GRACE_HOURS = [
  ['0', 'None'],
  ['1', '1 hour'],
  ['24', '1 day'],
  ['168', '7 days'],
  ['720', '30 days'],
] as const;
const TYPING_MS = 350;

interface PromoteProps {
  readonly tab: QueryTab;
  readonly target: ReturnType<EditorHandle['target']>;
  readonly onClose: () => void;
}

type Servers = readonly (readonly [id: string, name: string])[];

export function PromoteDialog(props: PromoteProps): ReactNode {
  const servers: Servers = useConnections().flatMap(({ kind, id, name }) => (kind === 'ksqldb' ? [[id, name]] : []));
  const [first] = servers;
  const addServer = (): void => {
    props.onClose();
    openDialog({ kind: 'edit', startAs: 'ksqldb' });
  };
  return (
    <Modal
      wide={first !== undefined}
      title="Promote to ksqlDB"
      description="The query and all that it rests on, as a server needs them. Nothing runs until you confirm."
      onClose={props.onClose}
    >
      {first ? (
        <PromoteForm {...props} servers={servers} firstServer={first[0]} />
      ) : (
        <EmptyState icon={Rocket} title="There is no ksqlDB connection" hint="Add one, and promote the query again.">
          <Button variant="primary" onClick={addServer}>
            Add a server
          </Button>
        </EmptyState>
      )}
    </Modal>
  );
}

function PromoteForm(props: PromoteProps & { servers: Servers; firstServer: string }): ReactNode {
  const { tab, target, servers, onClose } = props;
  const { connectionId, range, timeField, currentState } = tab;
  const runId = useSamplingId();
  const [serverId, setServerId] = useState(props.firstServer);
  const [mode, setMode] = useState<(typeof MODES)[number][0]>('push');
  const [name, setName] = useState('');
  const [grace, setGrace] = useState<(typeof GRACE_HOURS)[number][0]>('24');
  const [attempt, setAttempt] = useState(0);
  const [edited, setEdited] = useState<string>();
  const [discards, setDiscards] = useState(0);
  const allowed = useWritesAllowed(serverId);

  const persistAs = mode === 'persistent' ? name.trim() : undefined;
  const request = { ...target, range, timeField, currentState, persistAs, graceHours: Number(grace) };
  const input = persistAs === '' ? undefined : { runId, connectionId, serverId, request };
  const reply = useReply('promote.script', input, { afterMs: persistAs ? TYPING_MS : 0, attempt });
  const promotion = reply?.ok ? reply.value : undefined;
  // Once the text is the user's own, the server is its judge.
  const refusal = edited === undefined ? promotion?.refusal : undefined;
  const text = edited ?? promotion?.script ?? '';
  const place = refusal?.span ? lineAndColumn(text, refusal.span.start) : 'this script';

  const run = (): void => {
    const title = persistAs ?? `${tab.title} on ksqlDB`;
    openRunningTab({ title, connectionId: serverId, text, range: { from: { kind: 'start' }, to: { kind: 'live' } } });
    onClose();
  };
  const discard = (): void => {
    setEdited(undefined);
    setDiscards(discards + 1);
  };

  return (
    <>
      {/* Another choice makes another script, which would cost the edits. */}
      <fieldset className="promote-options" disabled={edited !== undefined}>
        <Choice label="Server" options={servers} value={serverId} onChange={setServerId} />
        <Choice label="Run as" options={MODES} value={mode} onChange={setMode} />
        {mode === 'persistent' && <Field label="Name" value={name} onChange={(event) => setName(event.target.value)} />}
        {(promotion?.usesGrace || grace !== '24') && (
          <Choice label="Grace period" options={GRACE_HOURS} value={grace} onChange={setGrace} />
        )}
      </fieldset>
      <div className="promote-body">
        {!input && (
          <EmptyState icon={Rocket} title="Name the result" hint="The server keeps it as a stream or table." />
        )}
        {input && !reply && <LoadingState label="Sampling the topics, and asking the server what it has…" />}
        {reply && !reply.ok && (
          <ErrorState error={reply.error} text={target.text}>
            <Button onClick={() => setAttempt(attempt + 1)}>Try again</Button>
          </ErrorState>
        )}
        {promotion && (
          // An editor in front takes the focus, which the name may still need.
          <InFrontContext value={false}>
            <Editor
              key={discards}
              initialText={promotion.script}
              runError={refusal}
              onChange={(next) => setEdited(next === promotion.script ? undefined : next)}
            />
            <NoteList notes={promotion.notes} />
          </InFrontContext>
        )}
      </div>
      {refusal && (
        <Banner tone="error" message={`A server would refuse ${place}: ${refusal.message}`} hint={refusal.hint} />
      )}
      {promotion?.writes && <WriteTarget connectionId={serverId} />}
      <div className="actions">
        {edited !== undefined && (
          <Button variant="quiet" icon={Undo2} onClick={discard}>
            Discard edits
          </Button>
        )}
        <span className="fill" />
        <Button onClick={onClose}>Cancel</Button>
        <Button
          variant="primary"
          disabled={!promotion || !text.trim() || refusal !== undefined || (promotion.writes && !allowed)}
          onClick={run}
        >
          Run on the server
        </Button>
      </div>
    </>
  );
}
