import type { SelectPlan } from '../../shared/ksql/check/select.ts';
import type { Dataflow } from './dataflow.ts';
import { SampleRevised } from './sample.ts';

/**
 * Gives a check for undeclared keys that turn out to be other than the plan took them for, as when the first records had none.
 * The run then starts over. If it cannot, the query that is only `shown` decodes them from there on.
 */
export function watchKeys(dataflow: Dataflow, shown: SelectPlan | undefined, canRestart: () => boolean): () => void {
  const watched = dataflow.topicInputs
    .filter(({ input }) => input.source.definition.open)
    .map(({ input: { plan, sample } }) => ({ plan, sample, planned: sample.shape.keys }));
  return () => {
    for (const { plan, sample, planned } of watched) {
      if (sample.shape.keys === planned) continue;
      if (canRestart()) throw new SampleRevised();
      if (!planned && plan !== shown) sample.decoding?.keepKeysPlain();
    }
  };
}
