import { distance } from 'fastest-levenshtein';

/** The cost of a distance grows with the square of the length. */
const LONGEST_TYPED = 1000;

/** The candidate that `name` is most likely a slip for, ignoring case. */
export function nearestName(name: string, candidates: Iterable<string>): string | undefined {
  if (name.length > LONGEST_TYPED) return undefined;
  const wanted = name.toLowerCase();
  let best: string | undefined;
  let bestDistance = name.length < 3 ? 1 : name.length < 5 ? 2 : 3;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - name.length) >= bestDistance) continue;
    const edits = distance(wanted, candidate.toLowerCase());
    if (edits < bestDistance) {
      best = candidate;
      bestDistance = edits;
    }
  }
  return best;
}

export function didYouMean(name: string, candidates: Iterable<string>): string | undefined {
  const nearest = nearestName(name, candidates);
  return nearest === undefined ? undefined : `Did you mean "${nearest}"?`;
}
