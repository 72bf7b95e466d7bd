import type { Variable } from './query.ts';
import { refuse, suggestion } from './terms.ts';

/** What stands for a variable in DataScript's text. A spelling that is known beforehand is a number. */
export interface Slot {
  readonly code: string;
  readonly spelling: string | number;
}

export function symbolsOf({ code, spelling }: Slot): string[] {
  return typeof spelling === 'string' ? [code, spelling] : [code];
}

/** The recursive rule that a scope lies in. */
export interface Owner {
  readonly cycle: string;
  /** The symbol for which of the rule's calls is being answered. */
  readonly demand: string;
  readonly negated: boolean;
}

export type Slots = readonly (readonly [variable: string, slot: Slot])[];

export function symbolsIn(slots: Slots): string[] {
  return slots.flatMap(([, slot]) => symbolsOf(slot));
}

/** A run of clauses as it is being written for DataScript. */
export class Scope {
  readonly clauses: string[] = [];
  readonly bound: Map<string, Slot>;
  /** Unbound yet, and to be handed out of a rule or an `or` under these symbols. */
  readonly promised: ReadonlyMap<string, Slot>;
  /** The symbols that DataScript holds in one relation, for each of its relations. */
  private relations: Set<string>[] = [];

  readonly owner: Owner | undefined;

  constructor(given: Slots = [], promised: Slots = [], owner?: Owner) {
    this.bound = new Map(given);
    this.promised = new Map(promised);
    this.owner = owner;
    this.relate([...symbolsIn(given), ...(owner ? [owner.demand] : [])]);
  }

  /** Its relations have not all been joined yet. */
  get isSplit(): boolean {
    return this.relations.length > 1;
  }

  slot(variable: Variable): Slot {
    const { name } = variable;
    const slot = this.bound.get(name);
    if (slot) return slot;
    const hint = suggestion(name, this.bound.keys()) ?? `Give it a value with a pattern, such as [?e :field ${name}].`;
    return refuse(`No clause gives ${name} a value.`, variable, hint);
  }

  /** These symbols, and all that share a relation with them. */
  around(symbols: readonly string[]): string[] {
    const touched = this.relations.filter((relation) => symbols.some((symbol) => relation.has(symbol)));
    return [...new Set([...symbols, ...touched.flatMap((relation) => [...relation])])];
  }

  relate(symbols: readonly string[]): void {
    const joined = new Set(this.around(symbols));
    if (joined.size > 0) this.relations = [...this.relations.filter(([first = '']) => !joined.has(first)), joined];
  }
}
