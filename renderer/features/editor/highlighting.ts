import { RangeSetBuilder } from '@codemirror/state';
import { Decoration, EditorView } from '@codemirror/view';
import { tokenize } from '../../../shared/ksql/lexer.ts';

const marks = Object.fromEntries(
  ['keyword', 'type', 'function', 'string', 'number', 'comment'].map((kind) => [
    kind,
    Decoration.mark({ class: `syntax-${kind}` }),
  ]),
);

export const highlighting = EditorView.decorations.compute(['doc'], ({ doc }) => {
  const text = doc.toString();
  const builder = new RangeSetBuilder<Decoration>();
  for (const { kind, span } of tokenize(text)) {
    const mark = marks[kind === 'identifier' && text[span.end] === '(' ? 'function' : kind];
    if (mark) builder.add(span.start, span.end, mark);
  }
  return builder.finish();
});
