import type { CallName } from '../../shared/ipc.ts';
import { type Draft, readsSnapshots } from '../../shared/language.ts';
import type { Context } from '../language/analysis.ts';
import { withSavedResults } from '../language/saved-results.ts';
import type { SnapshotRegister } from '../snapshot/register.ts';
import type { Declarations } from '../workspace/declarations.ts';
import type { Handlers } from './dispatcher.ts';
import type { EditorKnowledge } from './editor-knowledge.ts';

type LanguageCall = Extract<CallName, `language.${string}` | `declaration.${string}`>;

/** The grammar, the checker and the functions would slow the start. */
const service = (): Promise<typeof import('../language/service.ts')> => import('../language/service.ts');

function serviceOf({ language }: Draft): Promise<typeof import('../language/fluent/service.ts')> {
  if (language === 'sql') return import('../language/sql/service.ts');
  if (language === 'datalog') return import('../language/datalog/service.ts');
  return language === 'fluent' ? import('../language/fluent/service.ts') : service();
}

export function languageHandlers(
  knowledge: EditorKnowledge,
  declarations: Declarations,
  snapshots: SnapshotRegister,
): Pick<Handlers, LanguageCall> {
  function contextOf({ connectionId, language, mayConnect = false, variables }: Partial<Draft>): Context {
    if (connectionId === undefined) return { saved: [], mayConnect: false, variables };
    const results = snapshots.all.flatMap(({ name, key, manifest }) =>
      key ? [] : manifest.schemas.value.map((type) => ({ name, type })),
    );
    const own = knowledge.of(connectionId);
    const known = readsSnapshots(language) ? withSavedResults(own, results) : own;
    return { saved: declarations.of(connectionId), knowledge: known, mayConnect, variables };
  }

  return {
    'language.check': async (draft) => (await serviceOf(draft)).check(draft.text, contextOf(draft)),
    'language.complete': async (draft) => (await serviceOf(draft)).complete(draft, contextOf(draft)),
    'language.explain': async (draft) => (await serviceOf(draft)).explain(draft, contextOf(draft)),
    'language.translate': async (target) => (await service()).translate(target, contextOf(target)),
    'declaration.columns': async (source) => (await service()).declaredColumns(source.name, contextOf(source)),
    'declaration.drop': async (dropped) => {
      const context = contextOf(dropped);
      const rest = await (await service()).withoutDeclaration(dropped, context);
      await declarations.change(dropped.connectionId, context.saved, rest);
    },
  };
}
