import { type Diagnostic, forceLinting, linter } from '@codemirror/lint';
import { StateEffect, StateField } from '@codemirror/state';
import type { EditorView } from '@codemirror/view';
import { type ErrorInfo, toErrorInfo } from '../../../shared/errors.ts';
import { splitStatements } from '../../../shared/ksql/script.ts';

const setRunError = StateEffect.define<ErrorInfo | undefined>();

const runError = StateField.define<ErrorInfo | undefined>({
  create: () => undefined,
  update(error, { effects, docChanged }) {
    for (const effect of effects) if (effect.is(setRunError)) return effect.value;
    return docChanged ? undefined : error;
  },
});

async function syntaxErrors(text: string): Promise<ErrorInfo[]> {
  // Building the grammar would hold up the window's first paint.
  const { parseStatement } = await import('../../../shared/ksql/parser.ts');
  return splitStatements(text).flatMap((span) => {
    try {
      parseStatement(text, span);
      return [];
    } catch (error) {
      return [toErrorInfo(error)];
    }
  });
}

async function findDiagnostics({ state }: EditorView): Promise<Diagnostic[]> {
  const errors = await syntaxErrors(state.doc.toString());
  const fromRun = state.field(runError);
  if (fromRun && !errors.some(({ span }) => span?.start === fromRun.span?.start)) errors.push(fromRun);
  return errors.flatMap(({ span, message, hint }): Diagnostic[] =>
    span ? [{ from: span.start, to: span.end, severity: 'error', message: hint ? `${message} ${hint}` : message }] : [],
  );
}

export const diagnostics = [
  runError,
  linter(findDiagnostics, {
    delay: 500,
    needsRefresh: ({ startState, state }) => startState.field(runError) !== state.field(runError),
  }),
];

export function showRunError(view: EditorView, error: ErrorInfo | undefined): void {
  view.dispatch({ effects: setRunError.of(error) });
  if (error) forceLinting(view);
}
