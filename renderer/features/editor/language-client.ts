import { type EditorState, Facet, StateField } from '@codemirror/state';
import type { Draft, Language } from '../../../shared/language.ts';

/** What gives the text its meaning. The connection is the one whose topics and declarations it names. */
export interface Setting extends Pick<Draft, 'connectionId' | 'variables'> {
  readonly language: Language;
}

const NO_SETTING: Setting = { language: 'ksql' };

export const setting = Facet.define<Setting, Setting>({ combine: ([given = NO_SETTING]) => given });

/** A tab that is merely open contacts no cluster. */
export const edited = StateField.define<boolean>({
  create: () => false,
  update: (was, { docChanged }) => was || docChanged,
});

export function draftOf(state: EditorState): Draft {
  return { ...state.facet(setting), text: state.doc.toString(), mayConnect: state.field(edited) };
}

/** The same text reads differently once a sample has arrived or a declaration has changed. Gives the way to stop. */
export function watchKnowledge(connection: () => string | undefined, onChange: () => void): () => void {
  const subscriptions = [
    window.riffle.on('declarations.changed', onChange),
    window.riffle.on('language.learned', ({ connectionId }) => connectionId === connection() && onChange()),
  ];
  return () => {
    for (const unsubscribe of subscriptions) unsubscribe();
  };
}
