import type { CallName } from '../../shared/ipc.ts';
import type { Draft } from '../../shared/language.ts';
import type { Context } from '../language/analysis.ts';
import type { Declarations } from '../workspace/declarations.ts';
import type { Handlers } from './dispatcher.ts';
import type { EditorKnowledge } from './editor-knowledge.ts';

type LanguageCall = Extract<CallName, `language.${string}` | `declaration.${string}`>;

/** The grammar, the checker and the functions would slow the start. */
const service = (): Promise<typeof import('../language/service.ts')> => import('../language/service.ts');

export function languageHandlers(knowledge: EditorKnowledge, declarations: Declarations): Pick<Handlers, LanguageCall> {
  function contextOf({ connectionId, mayConnect = false }: Partial<Draft>): Context {
    if (connectionId === undefined) return { saved: [], mayConnect: false };
    return { saved: declarations.of(connectionId), knowledge: knowledge.of(connectionId), mayConnect };
  }

  return {
    'language.check': async (draft) => (await service()).check(draft.text, contextOf(draft)),
    'language.complete': async (draft) => (await service()).complete(draft, contextOf(draft)),
    'language.explain': async (draft) => (await service()).explain(draft, contextOf(draft)),
    'declaration.columns': async (source) => (await service()).declaredColumns(source.name, contextOf(source)),
    'declaration.drop': async (dropped) => {
      const context = contextOf(dropped);
      const rest = await (await service()).withoutDeclaration(dropped, context);
      await declarations.change(dropped.connectionId, context.saved, rest);
    },
  };
}
