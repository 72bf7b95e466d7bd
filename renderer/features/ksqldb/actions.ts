import { CirclePause, CirclePlay, CircleX, type LucideIcon } from 'lucide-react';
import type { Reply } from '../../../shared/ipc.ts';
import { build } from '../../../shared/ksql/nodes.ts';
import { printQueryControl, printTopicStart, type QueryVerb } from '../../../shared/ksql/print/server.ts';
import { printStatement } from '../../../shared/ksql/printer.ts';
import type { ServerQuery } from '../../../shared/ksqldb.ts';
import { openDialog } from '../connections/dialog-store.ts';
import { runStatements } from '../runs/run-statements.ts';
import { openRunningTab } from '../tabs/actions.ts';
import type { QueryControl } from './content.ts';

const PRINTED_RECORDS = 1000;

function openOnServer(connectionId: string, title: string, text: string): void {
  openRunningTab({ title, connectionId, text, range: { from: { kind: 'start' }, to: { kind: 'live' } } });
}

export function openPrint(connectionId: string, topic: string): void {
  openOnServer(connectionId, topic, printTopicStart(topic, PRINTED_RECORDS));
}

export function openSourceQuery(connectionId: string, name: string): void {
  const text = printStatement({ ...build.selectAll(build.exactName(name)), emit: 'changes' });
  openOnServer(connectionId, name, text);
}

export function sendControl({ connectionId, verb, query }: QueryControl): Promise<Reply<unknown>> {
  return runStatements(connectionId, printQueryControl(verb, query.id));
}

/** A pause and a resume undo each other, so they ask only if they fail, as they do while writes are off. */
async function controlQuery(control: QueryControl): Promise<void> {
  const reply = control.verb === 'TERMINATE' ? undefined : await sendControl(control);
  if (reply?.ok) return;
  const failure = reply?.error.code === 'WRITES_OFF' ? undefined : reply?.error;
  openDialog({ kind: 'controlQuery', ...control, failure });
}

interface QueryAction {
  readonly label: string;
  readonly icon: LucideIcon;
  readonly run: () => void;
}

/** Only a persistent query can be paused. */
export function queryActions(connectionId: string, query: ServerQuery): QueryAction[] {
  const action = (verb: QueryVerb, label: string, icon: LucideIcon): QueryAction => ({
    label,
    icon,
    run: () => void controlQuery({ connectionId, verb, query }),
  });
  const terminate = action('TERMINATE', 'Terminate…', CircleX);
  if (query.kind === 'push') return [terminate];
  return [
    query.state === 'PAUSED' ? action('RESUME', 'Resume', CirclePlay) : action('PAUSE', 'Pause', CirclePause),
    terminate,
  ];
}
