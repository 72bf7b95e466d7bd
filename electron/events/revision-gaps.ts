import { counted } from '../../shared/wording.ts';

/** A stream's revisions have no gaps, so one shows that $maxCount, $maxAge or a deletion has overtaken its reader. */
export class RevisionGaps {
  private readonly stream: string;
  private readonly missed: (text: string) => void;
  private expected: bigint | undefined;
  private gone = 0;
  private firstGone: bigint | undefined;

  /** Each call of `missed` tells of all the gaps so far. */
  constructor(stream: string, missed: (text: string) => void) {
    this.stream = stream;
    this.missed = missed;
  }

  /** The reader has no use for anything before this revision. */
  expect(revision: bigint): void {
    this.expected = revision;
  }

  /** Nothing before this revision is still to come. */
  arriveAt(revision: bigint): void {
    const { expected = revision } = this;
    if (revision <= expected) return;
    this.expected = revision;
    this.gone += Number(revision - expected);
    this.firstGone ??= expected;
    const where = this.gone === 1 ? `revision ${expected}` : `from revision ${this.firstGone} to ${revision - 1n}`;
    this.missed(`${counted(this.gone, 'event')} of "${this.stream}" had gone before the read got there: ${where}.`);
  }

  pass(revision: bigint): void {
    this.arriveAt(revision);
    if (revision >= (this.expected ?? revision)) this.expected = revision + 1n;
  }
}
