import './workspace.css';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { withTypedSecrets } from '../../../shared/typed-secrets.ts';
import { listNames } from '../../../shared/wording.ts';
import { Button } from '../../ui/button.tsx';
import { Modal } from '../../ui/modal.tsx';
import { allow, newWorkspace, openRecent, openWorkspace, saveAsItIs } from './actions.ts';
import { useWorkspace } from './store.ts';

interface DialogProps {
  readonly onClose: () => void;
}

function followArrows({ key, currentTarget }: KeyboardEvent<HTMLElement>): void {
  const next = { ArrowDown: currentTarget.nextElementSibling, ArrowUp: currentTarget.previousElementSibling }[key];
  if (next instanceof HTMLElement) next.focus();
}

export function RecentDialog({ onClose }: DialogProps): ReactNode {
  const { recent, path: current } = useWorkspace((state) => state.status);
  return (
    <Modal title="Switch workspace" description="Opening another stops what is running in this one." onClose={onClose}>
      <div className="workspace-list">
        {recent.map(({ name, path }) => (
          <button key={path ?? ''} type="button" onClick={() => openRecent(path)} onKeyDown={followArrows}>
            <span>
              <strong>{name}</strong> {path === current && <span className="muted">(open)</span>}
            </span>
            <span className="muted">{path ?? 'Kept on this computer only'}</span>
          </button>
        ))}
      </div>
      <div className="actions">
        <Button onClick={newWorkspace}>New…</Button>
        <Button onClick={openWorkspace}>Open…</Button>
        <span className="fill" />
        <Button onClick={onClose}>Cancel</Button>
      </div>
    </Modal>
  );
}

export function ReviewDialog({ onClose }: DialogProps): ReactNode {
  const withheld = useWorkspace((state) => state.status.withheld);
  const [chosen, setChosen] = useState<readonly string[]>([]);
  const toggle = (key: string): void =>
    setChosen(chosen.includes(key) ? chosen.filter((each) => each !== key) : [...chosen, key]);
  return (
    <Modal
      title="What may this workspace use?"
      description="A query can read a file that you allow, and a server can sign you in with your keys. Allow only what you recognise."
      onClose={onClose}
    >
      <div className="workspace-list">
        {withheld.map(({ key, user, uses }) => (
          <label key={`${key} ${user}`}>
            <input type="checkbox" checked={chosen.includes(key)} onChange={() => toggle(key)} />
            <strong>{user}</strong>
            <span className="muted">{uses.join('\n')}</span>
          </label>
        ))}
      </div>
      <div className="actions">
        <Button onClick={() => setChosen(withheld.map(({ key }) => key))}>Select all</Button>
        <span className="fill" />
        <Button onClick={onClose}>Cancel</Button>
        <Button variant="primary" disabled={chosen.length === 0} onClick={() => allow([...chosen])}>
          Allow
        </Button>
      </div>
    </Modal>
  );
}

export function PasswordsDialog({ onClose }: DialogProps): ReactNode {
  const names = listNames(withTypedSecrets(useWorkspace.getState()));
  return (
    <Modal
      role="alertdialog"
      title="Save a password in the file?"
      description={`There seems to be a password in ${names}. Text is saved as you typed it, so anyone who gets the file could read it.`}
      onClose={onClose}
    >
      <div className="actions">
        <span className="fill" />
        <Button onClick={onClose}>Cancel</Button>
        <Button variant="danger" onClick={saveAsItIs}>
          Save anyway
        </Button>
      </div>
    </Modal>
  );
}
