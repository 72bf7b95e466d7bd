import { appendFile, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { ListedQuery, LoggedQuery, QueryLogOutputs, RunEnd } from '../../shared/calls/query-log.ts';
import { type RiffleError, toErrorInfo } from '../../shared/errors.ts';
import { LIMITS } from '../../shared/limits.ts';
import { fileError } from '../system/file-error.ts';
import { savePrivately } from '../system/save-whole.ts';
import { TaskQueue } from '../system/task-queue.ts';
import { lineOf, parseLog } from './log-file.ts';

const LISTED_LENGTH = 300;
/** Queries that the limits have pushed out stay in the file until they add up to this, as writing it anew is slow. */
const SLACK_BYTES = 256 * 1024;
/** A comment above a query, and its line breaks, would fill a list's one line. */
const LEADING_COMMENTS = /^(?:\s*(?:--|\/\/|;).*\n)+/;

function sizeOf(query: LoggedQuery): number {
  return Buffer.byteLength(lineOf(query));
}

function searchedText({ text, connectionName, settings, outcome, error }: LoggedQuery): string {
  const { language = 'ksql', variables = {} } = settings;
  return [text, connectionName, language, outcome, error, ...Object.values(variables)].join('\n').toLowerCase();
}

function listed({ preamble, settings, text, ...rest }: LoggedQuery): ListedQuery {
  const start = text.replace(LEADING_COMMENTS, '').trim().slice(0, LISTED_LENGTH);
  return { ...rest, language: settings.language, text: start.replace(/\s+/g, ' ') };
}

/** The queries that have been run. Its file is read on first use, and changed in the order of the calls. */
export class QueryLog {
  private readonly path: string;
  private readonly onChange: () => void;
  /** Oldest first. */
  private readonly queries = new Map<string, LoggedQuery>();
  private foreign: readonly string[] = [];
  private bytes = 0;
  private pushedOutBytes = 0;
  /** A file that could not be read is added to, and never replaced. */
  private unread: RiffleError | undefined;
  private unsaved: RiffleError | undefined;
  private readonly queue = new TaskQueue();
  private loaded: Promise<void> | undefined;

  constructor(userDataDir: string, onChange: () => void) {
    this.path = join(userDataDir, 'query-history.jsonl');
    this.onChange = onChange;
  }

  list(search: string): Promise<QueryLogOutputs['queryLog.list']> {
    const words = search.toLowerCase().split(/\s+/).filter(Boolean);
    return this.inTurn(async () => {
      const found = [...this.queries.values()].filter((query) => {
        const text = words.length > 0 ? searchedText(query) : '';
        return words.every((word) => text.includes(word));
      });
      const problem = this.unread ?? this.unsaved;
      return {
        queries: found.reverse().map(listed),
        total: this.queries.size,
        problem: problem && toErrorInfo(problem),
      };
    });
  }

  get(id: string): Promise<LoggedQuery | undefined> {
    return this.inTurn(async () => this.queries.get(id));
  }

  /** Never fails, as the query runs regardless: `list` tells of a problem. */
  add(query: LoggedQuery): Promise<void> {
    return this.change(async () => {
      this.keep(query);
      await this.append(lineOf(query));
    });
  }

  end(id: string, end: RunEnd): Promise<void> {
    return this.change(async () => {
      const query = this.queries.get(id);
      if (!query) return;
      this.bytes -= sizeOf(query);
      this.keep({ ...query, ...end });
      await this.append(lineOf({ of: id, ...end }));
    });
  }

  /** Takes it out of the file too. */
  delete(id: string): Promise<void> {
    return this.change(async () => {
      const query = this.queries.get(id);
      if (!query) return;
      await this.rewrite([...this.queries.values()].filter((each) => each !== query));
      this.forget(query);
    });
  }

  clear(): Promise<void> {
    return this.change(async () => {
      await rm(this.path, { force: true }).catch((error: unknown) => {
        throw fileError(`delete ${this.path}`, error);
      });
      this.queries.clear();
      this.foreign = [];
      this.bytes = this.pushedOutBytes = 0;
      this.unread = this.unsaved = undefined;
    });
  }

  flush(): Promise<void> {
    return this.queue.settled();
  }

  private inTurn<Value>(task: () => Promise<Value>): Promise<Value> {
    this.loaded ??= this.queue.run(() => this.load());
    return this.queue.run(task);
  }

  private change(task: () => Promise<void>): Promise<void> {
    return this.inTurn(task).then(this.onChange);
  }

  private async load(): Promise<void> {
    try {
      const { queries, foreign } = parseLog(await readFile(this.path, 'utf8'));
      this.foreign = foreign;
      for (const query of queries) this.keep(query);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENOENT') this.unread = fileError(`read ${this.path}`, error);
    }
  }

  private keep(query: LoggedQuery): void {
    this.queries.set(query.id, query);
    this.bytes += sizeOf(query);
    for (const oldest of this.queries.values()) {
      if (this.queries.size <= LIMITS.historyQueries.max && this.bytes <= LIMITS.historySize.max) break;
      this.pushedOutBytes += sizeOf(oldest);
      this.forget(oldest);
    }
  }

  private forget(query: LoggedQuery): void {
    this.queries.delete(query.id);
    this.bytes -= sizeOf(query);
  }

  private async append(line: string): Promise<void> {
    try {
      // Writing it anew also makes up for the lines that could not be added.
      const isDue = !this.unread && (this.unsaved !== undefined || this.pushedOutBytes > SLACK_BYTES);
      await (isDue ? this.rewrite([...this.queries.values()]) : appendFile(this.path, line, { mode: 0o600 }));
    } catch (error) {
      this.unsaved = this.saveError(error);
    }
  }

  private async rewrite(queries: readonly LoggedQuery[]): Promise<void> {
    if (this.unread) throw this.unread;
    await savePrivately(this.path, [...this.foreign, ...queries.map(lineOf)].join('')).catch((error: unknown) => {
      throw this.saveError(error);
    });
    this.pushedOutBytes = 0;
    this.unsaved = undefined;
  }

  private saveError(cause: unknown): RiffleError {
    return fileError(`save the query history to ${this.path}`, cause);
  }
}
