import { type EditorState, RangeSet } from '@codemirror/state';
import { GutterMarker, gutterLineClass } from '@codemirror/view';
import { splitQueries } from '../../../shared/edn/script.ts';
import type { Span } from '../../../shared/errors.ts';
import { splitFluent } from '../../../shared/fluent/script.ts';
import { splitStatements, statementAt } from '../../../shared/ksql/script.ts';
import type { Language } from '../../../shared/language.ts';
import { splitSql } from '../../../shared/sql/script.ts';
import { setting } from './language-client.ts';

const SPLITTERS: Record<Language, (text: string) => Span[]> = {
  ksql: splitStatements,
  fluent: (text) => splitFluent(text).map(({ start, end }) => ({ start, end })),
  sql: splitSql,
  datalog: splitQueries,
};

/** The selection, or else the statement at the cursor. */
export function spanToRun(state: EditorState): Span | undefined {
  const { empty, head, from, to } = state.selection.main;
  if (!empty) return { start: from, end: to };
  const text = state.doc.toString();
  return statementAt(text, head, SPLITTERS[state.facet(setting).language](text));
}

export function lastStatement(text: string, language: Language): Span | undefined {
  return SPLITTERS[language](text).at(-1);
}

const willRun = new (class extends GutterMarker {
  override elementClass = 'will-run';
})();

/** Marks in the gutter the lines that Run would send. */
export const statementMarker = gutterLineClass.compute(['doc', 'selection', setting], (state) => {
  const span = spanToRun(state);
  if (!span) return RangeSet.empty;
  const { doc } = state;
  const first = doc.lineAt(span.start).number;
  const count = doc.lineAt(span.end).number - first + 1;
  return RangeSet.of(Array.from({ length: count }, (_, index) => willRun.range(doc.line(first + index).from)));
});
