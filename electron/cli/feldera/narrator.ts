import { RiffleError } from '../../../shared/errors.ts';
import { describeFaults, type FeedOutcome } from '../../../shared/feed.ts';
import type { CompilerMessage, ConnectorStats, Pipeline, Relation } from '../../../shared/feldera.ts';
import { spanOfPlace } from '../../../shared/feldera-places.ts';
import { counted, groupDigits } from '../../../shared/wording.ts';
import { CompilationError } from '../../feldera/lifecycle.ts';
import type { Observer } from '../../feldera/once/run.ts';
import { describeError } from '../messages.ts';
import { StatusLine } from '../status-line.ts';

/** It would mislead, as Riffle sorts the rows itself. */
const IGNORED_ORDER = /ORDER BY.*\b(ignored|no effect)/is;

/** Tells how a run on a Feldera server is going, on standard error. */
export class Narrator implements Observer {
  readonly status = new StatusLine(process.stderr);
  /** Some of the input is not in the result. */
  hasSkipped = false;
  isFollowing = false;

  progress(text: string): void {
    this.status.show(text);
  }

  compiled({ code, messages }: Pipeline): void {
    for (const message of messages) this.tellMessage(message, code);
  }

  fed(table: Relation, { sent, rejected, rejectedRows, notices }: FeedOutcome): void {
    const { status } = this;
    for (const { position, cause } of rejectedRows) status.tell(`rejected: ${position}: ${cause}`);
    if (rejected > rejectedRows.length) status.tell(`… and ${groupDigits(rejected - rejectedRows.length)} more`);
    for (const notice of notices) status.tell(`note: ${notice}`);
    status.tell(
      `${table.name}: ${counted(sent, 'row')} fed${rejected > 0 ? `, ${groupDigits(rejected)} rejected` : ''}`,
    );
    this.hasSkipped ||= rejected > 0;
  }

  faulty(connector: ConnectorStats): void {
    this.status.tell(`warning: ${describeFaults(connector)}`);
    for (const message of connector.recentErrors) this.status.tell(`  ${message.replace(/\s+/g, ' ')}`);
    this.hasSkipped ||= connector.formatErrors > 0;
  }

  following(): void {
    this.isFollowing = true;
    this.status.erase();
  }

  fail(error: unknown, text: string): void {
    const messages = error instanceof CompilationError ? error.pipeline.messages : [];
    for (const message of messages) this.tellMessage(message, text);
    if (messages.every(({ warning }) => warning)) this.describe('error', error, text);
  }

  private tellMessage({ warning, message, place }: CompilerMessage, code: string): void {
    if (warning && IGNORED_ORDER.test(message)) return;
    const error = new RiffleError('INVALID_QUERY', message, { span: place && spanOfPlace(code, place) });
    this.describe(warning ? 'warning' : 'error', error, code);
  }

  private describe(label: string, error: unknown, text: string): void {
    this.status.erase();
    process.stderr.write(describeError(error, text, { multiline: true, label }));
  }
}
