import type { Table } from './program.ts';

type Run = (text: string, ...inputs: unknown[]) => number[][];

/** A call of a recursive rule with certain arguments. */
interface Demand {
  readonly id: number;
  readonly table: Table;
  readonly args: readonly number[];
  readonly answers: number[][];
  readonly known: Set<string>;
  /** Those of its own cycle that have used its answers. */
  readonly callers: Set<Demand>;
}

/**
 * Answers recursive rules by running their cases until no call gains an answer. DataScript's own way follows every
 * path, which may never end where the records form a cycle.
 */
export class Recursion {
  private readonly tables: readonly Table[];
  private readonly run: Run;
  private readonly demands: Demand[] = [];
  private readonly byArguments = new Map<string, Demand>();
  /** Demands that may gain answers if they are run again. */
  private readonly stale = new Set<Demand>();
  /** The other cycles that the current run has asked something new of. */
  private unsettled = new Set<string>();

  constructor(tables: readonly Table[], run: Run) {
    this.tables = tables;
    this.run = run;
  }

  /** DataScript calls this for a rule's answers so far. `callerId` is -1 from outside the rule's cycle. */
  readonly ask = (index: number, callerId: number, ...args: number[]): number[][] | null => {
    const key = `${index} ${args}`;
    let demand = this.byArguments.get(key);
    const caller = this.demands[callerId];
    if (!demand) {
      const table = this.tables[index] as Table;
      demand = { id: this.demands.length, table, args, answers: [], known: new Set(), callers: new Set() };
      this.demands.push(demand);
      this.byArguments.set(key, demand);
      this.stale.add(demand);
      if (!caller) this.unsettled.add(table.cycle);
    }
    if (caller) demand.callers.add(caller);
    return demand.answers.length > 0 ? demand.answers : null;
  };

  /** Runs a query until the answers that it had from other cycles were whole, as `not` needs them to be. */
  settle(text: string, ...inputs: unknown[]): number[][] {
    for (;;) {
      const unsettled = new Set<string>();
      this.unsettled = unsettled;
      const rows = this.run(text, ...inputs);
      if (unsettled.size === 0) return rows;
      for (const cycle of unsettled) this.complete(cycle);
    }
  }

  private complete(cycle: string): void {
    for (;;) {
      const stale = [...this.stale];
      const table = stale.find((demand) => demand.table.cycle === cycle)?.table;
      if (!table) return;
      const demands = stale.filter((demand) => demand.table === table);
      for (const demand of demands) this.stale.delete(demand);
      const inputs = demands.map(({ id, args }) => [id, ...args]);
      for (const text of table.cases) for (const row of this.settle(text, inputs)) this.learn(row);
    }
  }

  private learn([id, ...answer]: number[]): void {
    const { known, answers, callers } = this.demands[id as number] as Demand;
    const key = answer.join();
    if (known.has(key)) return;
    known.add(key);
    answers.push(answer);
    for (const caller of callers) this.stale.add(caller);
  }
}
