import { diffArrays } from 'diff';

const CONTEXT_LINES = 3;
const TIME_LIMIT_MILLIS = 1000;

/** `before` and `after` index the line in each text that has it. */
export interface Line {
  readonly before?: number;
  readonly after?: number;
}

/** `folded` for unchanged lines that are far from any change. */
export interface Stretch {
  readonly folded: boolean;
  readonly lines: readonly Line[];
}

export function isChanged({ before, after }: Line): boolean {
  return before === undefined || after === undefined;
}

/** A comma that a new neighbour brings is no change. Texts too unlike to align in time count as wholly replaced. */
export function compareLines(before: readonly string[], after: readonly string[]): Line[] {
  const bare = (lines: readonly string[]): string[] => lines.map((line) => line.replace(/,$/, ''));
  const changes = diffArrays(bare(before), bare(after), { timeout: TIME_LIMIT_MILLIS }) ?? [
    { added: false, removed: true, value: before },
    { added: true, removed: false, value: after },
  ];
  let [inBefore, inAfter] = [0, 0];
  return changes.flatMap(({ added, removed, value }) =>
    value.map(() => ({ before: added ? undefined : inBefore++, after: removed ? undefined : inAfter++ })),
  );
}

export function fold(lines: readonly Line[]): Stretch[] {
  const stretches: { folded: boolean; lines: Line[] }[] = [];
  for (const [index, line] of lines.entries()) {
    const folded = !lines.slice(Math.max(index - CONTEXT_LINES, 0), index + CONTEXT_LINES + 1).some(isChanged);
    const last = stretches.at(-1);
    if (last?.folded === folded) last.lines.push(line);
    else stretches.push({ folded, lines: [line] });
  }
  return stretches.map((stretch) => ({ ...stretch, folded: stretch.folded && stretch.lines.length > CONTEXT_LINES }));
}
