import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { type DuckDBConnection, DuckDBInstance, type DuckDBResult } from '@duckdb/node-api';
import type { Cell } from '../../shared/cell.ts';
import { LIMITS } from '../../shared/limits.ts';
import type { Column } from '../../shared/result.ts';
import { chunkRows } from './cells.ts';
import { quoteList } from './quoting.ts';
import { sqlTypeOf } from './types.ts';

export interface DatabaseOptions {
  /** A private folder to spill under. Without one, work that outgrows the memory limit fails. */
  readonly tempFolder?: string;
  readonly memoryBytes?: number;
  readonly threads?: number;
}

export interface Running {
  readonly signal: AbortSignal;
  /** Told the fraction done, several times a second. */
  readonly onProgress?: (fraction: number) => void;
}

export interface QueryResult {
  readonly columns: readonly Column[];
  /** Made as they are taken. The database runs nothing else until a loop over them has ended. */
  readonly batches: AsyncIterable<Cell[][]>;
}

const WATCH_MS = 50;

const SETTINGS = {
  autoinstall_known_extensions: 'false',
  autoload_known_extensions: 'false',
  allow_community_extensions: 'false',
  allow_persistent_secrets: 'false',
  // The system caches files already, and does so outside the memory limit.
  enable_external_file_cache: 'false',
};

/** DuckDB would take the zone and the calendar from the machine. */
const SESSION = `SET GLOBAL TimeZone = 'UTC'; SET GLOBAL Calendar = 'gregorian';
  SET enable_progress_bar_print = false; SET enable_progress_bar = true; SET progress_bar_time = 0`;

/** A DuckDB in memory, which runs one statement at a time. Its errors are DuckDB's own, and may name private paths. */
export class Database {
  /** For appenders and prepared statements. */
  readonly connection: DuckDBConnection;
  private readonly instance: DuckDBInstance;

  private constructor(instance: DuckDBInstance, connection: DuckDBConnection) {
    this.instance = instance;
    this.connection = connection;
  }

  static async open({ tempFolder, memoryBytes = LIMITS.sqlMemory.max, threads }: DatabaseOptions): Promise<Database> {
    const instance = await DuckDBInstance.create(':memory:', {
      ...SETTINGS,
      memory_limit: `${memoryBytes}B`,
      // A folder of its own, as a locked instance can still read there, and two would give their files the same names.
      temp_directory: tempFolder === undefined ? '' : join(tempFolder, `spill-${randomUUID()}`),
      ...(threads && { threads: String(threads) }),
    });
    const connection = await instance.connect();
    await connection.run(SESSION);
    return new Database(instance, connection);
  }

  /** Runs statements for their effect. */
  async run(sql: string, running: Running): Promise<void> {
    (await this.watch(() => this.connection.run(sql), running)).closeSync();
  }

  /** A result of any size, with exact values. */
  async query(sql: string, running: Running): Promise<QueryResult> {
    const result = await this.watch(() => this.connection.stream(sql), running);
    const columns = result.columnNames().map((name, index) => ({ name, type: sqlTypeOf(result.columnType(index)) }));
    return { columns, batches: this.batches(result, running) };
  }

  /** A small result, whole. */
  async rows(sql: string, running: Running): Promise<Cell[][]> {
    const rows: Cell[][] = [];
    for await (const batch of (await this.query(sql, running)).batches) rows.push(...batch);
    return rows;
  }

  /** Waits for a call on the connection. An abort interrupts it, and rejects with its reason once DuckDB has let go. */
  async watch<Result>(call: () => Promise<Result>, { signal, onProgress }: Running): Promise<Result> {
    signal.throwIfAborted();
    // A statement clears any interrupt as it starts, so a single one could be lost.
    const timer = setInterval(() => {
      if (signal.aborted) this.connection.interrupt();
      else if (onProgress) this.tellProgress(onProgress);
    }, WATCH_MS);
    try {
      return await call();
    } finally {
      clearInterval(timer);
      signal.throwIfAborted();
    }
  }

  /** From here on, no statement can open any other file, reach the network, load an extension or change a setting. */
  async lock(files: readonly string[], running: Running): Promise<void> {
    await this.run(
      `SET allowed_paths = ${quoteList(files)}; SET enable_external_access = false; SET lock_configuration = true`,
      running,
    );
  }

  close(): void {
    this.connection.closeSync();
    this.instance.closeSync();
  }

  private async *batches(result: DuckDBResult, running: Running): AsyncGenerator<Cell[][]> {
    try {
      const types = result.columnTypes();
      for (;;) {
        const chunk = await this.watch(() => result.fetchChunk(), running);
        if (!chunk || chunk.rowCount === 0) return;
        if (running.onProgress) this.tellProgress(running.onProgress);
        yield chunkRows(chunk, types);
      }
    } finally {
      result.closeSync();
    }
  }

  private tellProgress(onProgress: (fraction: number) => void): void {
    const { percentage } = this.connection.progress;
    if (percentage >= 0) onProgress(Math.min(percentage / 100, 1));
  }
}
