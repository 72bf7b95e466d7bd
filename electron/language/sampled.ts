import type { Suggestion } from '../../shared/language.ts';
import type { Context } from './analysis.ts';
import { learnBriefly } from './knowledge.ts';
import { type Outline, shapeFrom } from './outline.ts';

/** What is known of these topics, once they have had a moment to be sampled. */
export async function outlinesOf(
  names: readonly string[],
  { knowledge, mayConnect }: Context,
): Promise<(Outline | undefined)[]> {
  if (mayConnect) await learnBriefly(knowledge, names);
  return names.map((name) => knowledge?.outline(name));
}

export function topicNames({ knowledge }: Context): string[] {
  return [...(knowledge?.topics ?? []).map(({ name }) => name), ...(knowledge?.streams ?? [])];
}

export function kindOf(outline: Outline): string {
  const { kind } = shapeFrom(outline).shownType;
  return kind !== 'JSON' ? kind : outline.element ? 'ARRAY' : outline.members.length > 0 ? 'STRUCT' : kind;
}

export function withoutRepeats(options: readonly Suggestion[]): Suggestion[] {
  return [...new Map(options.map((option) => [option.label, option])).values()];
}
