import { Camera } from 'lucide-react';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import { RESULT_NAME } from '../../../shared/calls/snapshots.ts';
import type { Tab } from '../../../shared/workspace.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button, IconButton } from '../../ui/button.tsx';
import { Field } from '../../ui/field.tsx';
import { Modal } from '../../ui/modal.tsx';
import { IncompleteBanner } from '../export/incomplete-banner.tsx';
import { shortfallsOf } from '../export/shortfalls.ts';
import { useExports } from '../export/store.ts';
import { describeRows } from '../runs/describe-rows.ts';
import { type AnyRun, useAnyRun } from '../runs/store.ts';
import { setJob, useJobs, useSnapshots } from './store.ts';

export function SaveSnapshotButton({ tab }: { tab: Tab }): ReactNode {
  const hasColumns = useAnyRun(tab.id, ({ status }) => status.columns.length > 0);
  const exporting = useExports((exports) => exports[tab.id]?.kind === 'running');
  const [open, setOpen] = useState(false);
  return (
    <>
      <IconButton
        icon={Camera}
        label="Save as a snapshot"
        disabled={!hasColumns || exporting}
        onClick={() => setOpen(true)}
      />
      {open && <SaveDialog tab={tab} onClose={() => setOpen(false)} />}
    </>
  );
}

function SaveDialog({ tab, onClose }: { tab: Tab; onClose: () => void }): ReactNode {
  const run = useAnyRun(tab.id, (whole) => whole);
  return run && <SaveForm run={run} onClose={onClose} />;
}

function SaveForm({ run, onClose }: { run: AnyRun; onClose: () => void }): ReactNode {
  const { id: runId, status } = run;
  const results = useSnapshots(({ list }) => list).filter(({ scope }) => !scope);
  const isTaken = (text: string): boolean => results.some((each) => each.name.toUpperCase() === text.toUpperCase());
  const [name, setName] = useState(() => {
    let number = 1;
    while (isTaken(`result_${number}`)) number++;
    return `result_${number}`;
  });
  const job = useJobs((jobs) => jobs[runId]);
  const isValid = RESULT_NAME.test(name);
  const shortfalls = shortfallsOf(status);

  function close(): void {
    if (job?.kind === 'running') void window.riffle.call('run.cancelExport', { runId });
    setJob(runId, undefined);
    onClose();
  }

  async function save(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    setJob(runId, { kind: 'running', fraction: 0 });
    const reply = await window.riffle.call('snapshot.save', { runId, name, incomplete: shortfalls.length > 0 });
    setJob(runId, reply.ok ? undefined : { kind: 'failed', error: reply.error });
    if (reply.ok && reply.value) onClose();
  }

  const help = isTaken(name)
    ? 'This replaces the snapshot of that name.'
    : 'Queries on any connection find it by this name, ahead of a topic.';
  return (
    <Modal
      title="Save as a snapshot"
      description={`Keeps ${describeRows(status)} for SQL and Datalog, until Riffle closes.`}
      onClose={close}
    >
      <form className="form" onSubmit={save}>
        <Field
          label="Name"
          value={name}
          aria-invalid={!isValid}
          help={isValid ? help : 'Use letters, digits and _, and do not start with a digit.'}
          onChange={({ target }) => setName(target.value)}
        />
        <IncompleteBanner shortfalls={shortfalls} />
        {job?.kind === 'failed' && <Banner tone="error" {...job.error} />}
        <div className="actions">
          <span className="fill">
            {job?.kind === 'running' && <progress aria-label="Saving" value={job.fraction} />}
          </span>
          <Button onClick={close}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={!isValid || job?.kind === 'running'}>
            Save
          </Button>
        </div>
      </form>
    </Modal>
  );
}
