import { RiffleError } from '../../../shared/errors.ts';
import type { Relative } from '../../../shared/related-events.ts';
import { StreamFinder } from '../../events/find/finder.ts';
import type { Looking, LookUpContext } from '../../events/look-up.ts';
import type { EventAccess } from '../../events/open.ts';
import { relativesAsRows } from '../../events/related/as-rows.ts';
import { findRelated } from '../../events/related/find-related.ts';
import type { HostedRun } from '../hosted-run.ts';
import type { LookUpCalls } from '../protocol.ts';
import type { RunAccess } from '../run-access.ts';

export function lookUpCalls(run: HostedRun, access: RunAccess): LookUpCalls {
  const { emit, closed } = run;
  let looking: Looking | undefined;
  let relatives: readonly Relative[] = [];
  const contextOf = (store: EventAccess): LookUpContext => ({
    withReader: (use) => access.withEvents(store, use),
    publish: (status) => emit({ kind: 'lookUp', status }),
    signal: closed,
  });

  return {
    findRelated(store, relation) {
      ({ lookUp: looking, found: relatives } = findRelated(contextOf(store), relation));
      run.listed = () => relativesAsRows(relatives);
      void looking.further();
    },
    relatedFound: (start) => relatives.slice(start),

    findStreams(store) {
      looking = new StreamFinder(contextOf(store));
      void looking.further();
    },
    foundStreams(query, start, count) {
      if (looking instanceof StreamFinder) return looking.found(query, start, count);
      throw new RiffleError('UNSUPPORTED', 'This run does not look for streams.');
    },

    lookFurther: () => void looking?.further(),
    stopLooking: () => void looking?.stop(),
  };
}
