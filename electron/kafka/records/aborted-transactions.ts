export interface AbortedTransaction {
  readonly producerId: bigint;
  readonly firstOffset: bigint;
}

/** Tells which batches of one fetched partition were aborted: even read-committed, the broker sends them. */
export class AbortedTransactions {
  /** Those not reached yet, the nearest last. */
  private readonly ahead: { producerId: bigint; first: number }[];
  private readonly aborting = new Set<bigint>();

  /** The offsets given to `isAborting` are relative to `origin`. */
  constructor(transactions: readonly AbortedTransaction[], origin: bigint) {
    this.ahead = transactions
      .map(({ producerId, firstOffset }) => ({ producerId, first: Number(firstOffset - origin) }))
      .sort((a, b) => b.first - a.first);
  }

  get remain(): boolean {
    return this.ahead.length > 0 || this.aborting.size > 0;
  }

  /** To be asked of each transactional batch in turn, markers included. */
  isAborting(producerId: bigint, lastOffset: number): boolean {
    while (this.ahead.length > 0 && this.ahead.at(-1)!.first <= lastOffset) {
      this.aborting.add(this.ahead.pop()!.producerId);
    }
    return this.aborting.has(producerId);
  }

  /** The producer's abort marker has been passed. */
  end(producerId: bigint): void {
    this.aborting.delete(producerId);
  }
}
