import { type EditorState, RangeSet } from '@codemirror/state';
import { GutterMarker, gutterLineClass } from '@codemirror/view';
import type { Span } from '../../../shared/errors.ts';
import { statementAt } from '../../../shared/ksql/script.ts';

/** The selection, or else the statement at the cursor. */
export function spanToRun({ doc, selection: { main } }: EditorState): Span | undefined {
  return main.empty ? statementAt(doc.toString(), main.head) : { start: main.from, end: main.to };
}

const willRun = new (class extends GutterMarker {
  override elementClass = 'will-run';
})();

/** Marks in the gutter the lines that Run would send. */
export const statementMarker = gutterLineClass.compute(['doc', 'selection'], (state) => {
  const span = spanToRun(state);
  if (!span) return RangeSet.empty;
  const { doc } = state;
  const first = doc.lineAt(span.start).number;
  const count = doc.lineAt(span.end).number - first + 1;
  return RangeSet.of(Array.from({ length: count }, (_, index) => willRun.range(doc.line(first + index).from)));
});
