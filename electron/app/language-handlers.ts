import type { CallName } from '../../shared/ipc.ts';
import type { Draft } from '../../shared/language.ts';
import type { Context } from '../language/analysis.ts';
import { TopicKnowledge } from '../language/topic-knowledge.ts';
import type { Notify, RunManager } from '../runs/run-manager.ts';
import type { SourceSettings } from '../sources/registry.ts';
import type { Declarations } from '../workspace/declarations.ts';
import type { Connections } from './connections.ts';
import type { Handlers } from './dispatcher.ts';

type LanguageCall = Extract<CallName, `language.${string}` | `declaration.${string}`>;

/** The grammar, the checker and the functions would slow the start. */
const service = (): Promise<typeof import('../language/service.ts')> => import('../language/service.ts');

export function languageHandlers(
  connections: Connections,
  declarations: Declarations,
  runs: RunManager,
  notify: Notify,
): Pick<Handlers, LanguageCall> {
  // Editing a connection replaces its settings, so nothing known of the old address is kept.
  const known = new WeakMap<SourceSettings, TopicKnowledge>();

  function contextOf({ connectionId, mayConnect = false }: Partial<Draft>): Context {
    if (connectionId === undefined) return { saved: [], mayConnect: false };
    const settings = connections.find(connectionId);
    const knowledge =
      known.get(settings) ??
      new TopicKnowledge({
        list: () => connections.topics(connectionId),
        // Throws for a connection that was removed while the sample waited its turn.
        sample: (topic) => runs.outline(connections.settings(connectionId), topic),
        onLearned: () => notify('language.learned', { connectionId }),
      });
    known.set(settings, knowledge);
    return { saved: declarations.of(connectionId), knowledge, mayConnect };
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
