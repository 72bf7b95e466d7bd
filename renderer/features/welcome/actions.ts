import { FILES, SANDBOX } from '../../../shared/connections.ts';
import type { ErrorInfo } from '../../../shared/errors.ts';
import { type Example, rangeOf } from '../../../shared/examples.ts';
import { WELCOME_TAB } from '../../../shared/sandbox.ts';
import { openDialog, useDialog } from '../connections/dialog-store.ts';
import { openQueryTab, runTab } from '../query/run-tab.ts';
import { insertTab, showSoleTab } from '../tabs/actions.ts';
import { wakeTab } from '../tabs/asleep.tsx';
import { useWorkspace } from '../workspace/store.ts';

export function showWelcome(): void {
  showSoleTab({ ...WELCOME_TAB, id: crypto.randomUUID() });
}

export function openExample(example: Example, connectionId: string): void {
  const { title, on, language, text } = example;
  if (on === 'feldera') {
    const id = crypto.randomUUID();
    wakeTab(id);
    insertTab({ kind: 'pipeline', id, title, connectionId, text });
    return;
  }
  const range = rangeOf(example);
  runTab(openQueryTab({ title, connectionId, text, range, language: language === 'ksql' ? undefined : language }));
}

/** The example opens once the form has saved a connection of its kind. */
function connectFirst(example: Example, kind: Exclude<Example['on'], 'sandbox' | 'files'>): void {
  const before = new Set(useWorkspace.getState().connections.map(({ id }) => id));
  openDialog({ kind: 'edit', startAs: kind });
  const stopWatching = useDialog.subscribe(() => {
    stopWatching();
    const added = useWorkspace.getState().connections.find((each) => each.kind === kind && !before.has(each.id));
    if (added) openExample(example, added.id);
  });
}

export async function startExample(example: Example): Promise<ErrorInfo | undefined> {
  if (example.on === 'sandbox') openExample(example, SANDBOX.id);
  else if (example.on !== 'files') connectFirst(example, example.on);
  else {
    const reply = await window.riffle.call('files.addExample', {});
    if (!reply.ok) return reply.error;
    openExample(example, FILES.id);
  }
  return undefined;
}
