import { create } from 'zustand';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { CallInput } from '../../../shared/ipc.ts';
import { MOVIES_CASE } from '../../../shared/movies-example.ts';
import type { CaseDraft, TestDraft } from '../../../shared/testbench.ts';
import type { QueryTab, TestTab } from '../../../shared/workspace.ts';
import { connectionInFront, freeTitle, insertTab } from '../tabs/actions.ts';
import { useWorkspace } from '../workspace/store.ts';
import { standaloneStatements } from './query-statements.ts';

type Target = CallInput<'language.translate'>;

/** Why the file or the query that was chosen last could not be opened as a test. */
export const useOpenError = create<{ error?: ErrorInfo }>(() => ({}));

export function newCase(fields: Partial<CaseDraft>): CaseDraft {
  return { name: 'Case 1', statements: '', inputs: '', outputs: '', ...fields, id: crypto.randomUUID() };
}

function openTest(title: string, draft: TestDraft, connectionId = connectionInFront()): void {
  insertTab({ kind: 'test', id: crypto.randomUUID(), title, connectionId, ...draft });
}

export function openBlankTest(): void {
  openTest(freeTitle('Test'), { cases: [newCase({})] });
}

export function openExampleTest(): void {
  openTest('Movies example', { cases: [newCase(MOVIES_CASE)] });
}

/** A test holds plain ksql, so Fluent is compiled and the tab's variables are filled in. */
async function plainKsql(target: Target): Promise<Target | undefined> {
  if (target.language !== 'fluent' && Object.keys(target.variables ?? {}).length === 0) return target;
  const reply = await window.riffle.call('language.translate', target);
  useOpenError.setState({ error: reply.ok ? undefined : reply.error });
  return reply.ok ? { text: reply.value } : undefined;
}

export async function openTestOf({ title, connectionId }: QueryTab, target: Target): Promise<void> {
  const ksql = await plainKsql({ ...target, connectionId });
  if (!ksql) return;
  const saved = useWorkspace.getState().declarations?.filter((each) => each.connectionId === connectionId);
  const statements = standaloneStatements(ksql, saved ?? []);
  openTest(`${title} test`, { cases: [newCase({ statements })] }, connectionId);
}

export async function openTestFile(): Promise<void> {
  const reply = await window.riffle.call('test.open', {});
  useOpenError.setState({ error: reply.ok ? undefined : reply.error });
  if (!reply.ok || !reply.value) return;
  const { title, ...draft } = reply.value;
  openTest(title, draft);
}

export function updateTest(id: string, change: (tab: TestTab) => Partial<Omit<TestTab, 'kind' | 'id'>>): void {
  useWorkspace.setState(({ tabs }) => ({
    tabs: tabs.map((tab) => (tab.id === id && tab.kind === 'test' ? { ...tab, ...change(tab) } : tab)),
  }));
}

export function updateCase(tabId: string, caseId: string, change: Partial<Omit<CaseDraft, 'id'>>): void {
  updateTest(tabId, ({ cases }) => ({
    cases: cases.map((each) => (each.id === caseId ? { ...each, ...change } : each)),
  }));
}
