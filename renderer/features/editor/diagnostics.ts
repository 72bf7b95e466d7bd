import { type Diagnostic, forceLinting, linter } from '@codemirror/lint';
import { StateEffect, StateField } from '@codemirror/state';
import { type EditorView, ViewPlugin } from '@codemirror/view';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { Finding } from '../../../shared/language.ts';
import { draftOf, setting, watchKnowledge } from './language-client.ts';

const setRunError = StateEffect.define<ErrorInfo | undefined>();
const checkAgain = StateEffect.define();

const runError = StateField.define<ErrorInfo | undefined>({
  create: () => undefined,
  update(error, { effects, docChanged }) {
    for (const effect of effects) if (effect.is(setRunError)) return effect.value;
    return docChanged ? undefined : error;
  },
});

const followKnowledge = ViewPlugin.define((view) => ({
  destroy: watchKnowledge(
    () => view.state.facet(setting).connectionId,
    () => view.dispatch({ effects: checkAgain.of(null) }),
  ),
}));

export type Problem = Pick<ErrorInfo, 'message' | 'hint' | 'span'> & Partial<Pick<Finding, 'severity'>>;

export function toDiagnostics(problems: readonly Problem[]): Diagnostic[] {
  return problems.flatMap(({ span, severity = 'error', message, hint }) =>
    span ? { from: span.start, to: span.end, severity, message: hint ? `${message} ${hint}` : message } : [],
  );
}

async function findDiagnostics({ state }: EditorView): Promise<Diagnostic[]> {
  const reply = await window.riffle.call('language.check', draftOf(state));
  const findings = reply.ok ? reply.value : [];
  const fromRun = state.field(runError);
  if (!fromRun?.span || fromRun.span.end > state.doc.length) return toDiagnostics(findings);
  // A run has read the records, so its word counts for more.
  return toDiagnostics([...findings.filter(({ span }) => span.start !== fromRun.span?.start), fromRun]);
}

export const diagnostics = [
  runError,
  followKnowledge,
  linter(findDiagnostics, {
    delay: 500,
    needsRefresh: ({ startState, state, transactions }) =>
      startState.field(runError) !== state.field(runError) ||
      startState.facet(setting) !== state.facet(setting) ||
      transactions.some(({ effects }) => effects.some((effect) => effect.is(checkAgain))),
  }),
];

export function showRunError(view: EditorView, error: ErrorInfo | undefined): void {
  view.dispatch({ effects: setRunError.of(error) });
  if (error) forceLinting(view);
}
