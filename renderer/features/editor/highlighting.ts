import { Decoration, EditorView } from '@codemirror/view';
import type { Span } from '../../../shared/errors.ts';
import { tokenize } from '../../../shared/ksql/lexer.ts';

const COLOURED = ['keyword', 'type', 'function', 'string', 'number', 'comment'];

export function colouredSpans(ksql: string): { className: string; span: Span }[] {
  return tokenize(ksql).flatMap(({ kind, span }) => {
    const colour = kind === 'identifier' && ksql[span.end] === '(' ? 'function' : kind;
    return COLOURED.includes(colour) ? { className: `syntax-${colour}`, span } : [];
  });
}

export const highlighting = EditorView.decorations.compute(['doc'], ({ doc }) =>
  Decoration.set(
    colouredSpans(doc.toString()).map(({ className, span }) =>
      Decoration.mark({ class: className }).range(span.start, span.end),
    ),
  ),
);
