import type { Cell } from '../../shared/cell.ts';
import type { Typed } from '../../shared/ksql/check/typed.ts';
import { didYouMean } from '../../shared/suggest.ts';
import type { RunReport } from '../results/run-report.ts';
import { childOfCell } from '../serdes/json/children.ts';
import type { Evaluator } from './compile.ts';
import { reportMissing } from './input/missing-fields.ts';

type Member = Extract<Typed, { kind: 'member' }>;

/** As MissingFields, for names that no scanner sees: those inside an element, or a function's result. */
export class MissingMembers {
  private readonly states = new Map<Member, 'missing' | 'found'>();

  watch<Input>(member: Member, readBase: Evaluator<Input>): Evaluator<Input> {
    let isFound = false;
    return (input) => {
      const base = readBase(input) as Cell;
      const value = childOfCell(base, member.name);
      if (isFound || typeof base !== 'object' || base === null) return value;
      isFound = value !== undefined;
      this.states.set(member, isFound ? 'found' : 'missing');
      return value;
    };
  }

  review(report: RunReport, conclusive: boolean): void {
    for (const [{ name, args, span }, state] of this.states) {
      const hint = didYouMean(name.text, args[0]?.shape?.members.keys() ?? []);
      reportMissing(report, { path: name.text, span, found: state === 'found', hint }, conclusive);
    }
  }
}
