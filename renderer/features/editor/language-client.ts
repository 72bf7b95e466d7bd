import { type EditorState, Facet, StateField } from '@codemirror/state';
import type { Draft } from '../../../shared/language.ts';

/** The connection whose topics and declarations the text means. */
export const connection = Facet.define<string | undefined, string | undefined>({ combine: ([id]) => id });

/** A tab that is merely open contacts no cluster. */
export const edited = StateField.define<boolean>({
  create: () => false,
  update: (was, { docChanged }) => was || docChanged,
});

export function draftOf(state: EditorState): Draft {
  return { connectionId: state.facet(connection), text: state.doc.toString(), mayConnect: state.field(edited) };
}
