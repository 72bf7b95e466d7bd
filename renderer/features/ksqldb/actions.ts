import { CirclePause, CirclePlay, CircleX, type LucideIcon } from 'lucide-react';
import { build } from '../../../shared/ksql/nodes.ts';
import { printTopicStart, type QueryVerb } from '../../../shared/ksql/print/server.ts';
import { printStatement } from '../../../shared/ksql/printer.ts';
import { isBareOnServer } from '../../../shared/ksql/server-names.ts';
import type { ServerQuery } from '../../../shared/ksqldb.ts';
import { openDialog } from '../connections/dialog-store.ts';
import { openRunningTab } from '../tabs/actions.ts';

const PRINTED_RECORDS = 1000;

function openOnServer(connectionId: string, title: string, text: string): void {
  openRunningTab({ title, connectionId, text, range: { from: { kind: 'start' }, to: { kind: 'live' } } });
}

export function openPrint(connectionId: string, topic: string): void {
  openOnServer(connectionId, topic, printTopicStart(topic, PRINTED_RECORDS));
}

export function openSourceQuery(connectionId: string, name: string): void {
  const text = printStatement({ ...build.selectAll(build.name(name, !isBareOnServer(name))), emit: 'changes' });
  openOnServer(connectionId, name, text);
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
    run: () => openDialog({ kind: 'controlQuery', connectionId, verb, query }),
  });
  const terminate = action('TERMINATE', 'Terminate…', CircleX);
  if (query.kind === 'push') return [terminate];
  return [
    query.state === 'PAUSED' ? action('RESUME', 'Resume', CirclePlay) : action('PAUSE', 'Pause', CirclePause),
    terminate,
  ];
}
