import type { Extension } from '@codemirror/state';
import { Decoration, EditorView } from '@codemirror/view';
import type { Span } from '../../../shared/errors.ts';
import { tokenize } from '../../../shared/ksql/lexer.ts';

const COLOURED = ['keyword', 'type', 'function', 'string', 'number', 'comment'];

export interface Coloured {
  readonly className: string;
  readonly span: Span;
}

export function colouredSpans(ksql: string): Coloured[] {
  return tokenize(ksql).flatMap(({ kind, span }) => {
    const colour = kind === 'identifier' && ksql[span.end] === '(' ? 'function' : kind;
    return COLOURED.includes(colour) ? { className: `syntax-${colour}`, span } : [];
  });
}

export function highlighting(spansIn: (text: string) => Coloured[]): Extension {
  return EditorView.decorations.compute(['doc'], ({ doc }) =>
    Decoration.set(
      spansIn(doc.toString()).map(({ className, span }) =>
        Decoration.mark({ class: className }).range(span.start, span.end),
      ),
    ),
  );
}
