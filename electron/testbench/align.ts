const ABSENT = -1;
/** How far ahead, on both sides together, to look for the place where two lists agree again. */
const REACH = 12;

/**
 * Pairs the positions of two lists in order, with -1 for a partner that is absent, so that one missing record does
 * not make all that follow it differ. Lists that agree throughout pair one to one. `same` is false past either end.
 */
export function align(
  leftCount: number,
  rightCount: number,
  same: (left: number, right: number) => boolean,
): [left: number, right: number][] {
  const pairs: [number, number][] = [];
  let [left, right] = [0, 0];

  /** How many to pass on each side to reach the nearest agreement, or else one on both. */
  function gap(): [number, number] {
    for (let distance = 0; distance <= REACH; distance++) {
      for (let skipped = 0; skipped <= distance; skipped++) {
        const [one, other] = [left + skipped, right + distance - skipped];
        // A skip is taken only where the lengths call for it, or a changed record would pass for a moved one.
        const evensOut =
          Math.abs(leftCount - one - (rightCount - other)) <= Math.abs(leftCount - left - (rightCount - right));
        if (evensOut && same(one, other)) return [skipped + 1, distance - skipped + 1];
      }
    }
    return [1, 1];
  }

  while (left < leftCount || right < rightCount) {
    const [leftStep, rightStep] = gap();
    for (let index = 0; index < Math.max(leftStep, rightStep) - 1; index++) {
      pairs.push([index < leftStep - 1 ? left + index : ABSENT, index < rightStep - 1 ? right + index : ABSENT]);
    }
    [left, right] = [left + leftStep, right + rightStep];
    pairs.push([left <= leftCount ? left - 1 : ABSENT, right <= rightCount ? right - 1 : ABSENT]);
    [left, right] = [Math.min(left, leftCount), Math.min(right, rightCount)];
  }
  return pairs;
}
