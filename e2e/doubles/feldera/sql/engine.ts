import type { DuckDBValue } from '@duckdb/node-api';
import { z } from 'zod';
import { type Database, openDatabase } from '../../../../electron/duckdb/instance.ts';
import { messageOf } from '../refusal.ts';
import { DIALECT } from './dialect.ts';
import { columnTypeOf, type Field, fieldOf, nameOf } from './types.ts';

const reportSchema = z.object({
  exception_type: z.string(),
  exception_message: z.string(),
  position: z.coerce.number().optional(),
});

/** DuckDB's complaint, and the byte of the statement that it is about. */
export class EngineError extends Error {
  readonly isSyntax: boolean;
  readonly position: number | undefined;

  constructor(error: unknown) {
    const text = messageOf(error);
    const start = text.indexOf('{"');
    const report = start < 0 ? undefined : reportSchema.parse(JSON.parse(text.slice(start)));
    super((report?.exception_message ?? text).split('\n')[0]);
    this.isSyntax = report?.exception_type === 'Parser';
    this.position = report?.position;
  }
}

export interface Rows {
  readonly fields: readonly Field[];
  readonly rows: DuckDBValue[][];
}

/** A DuckDB that can reach no file or network, and takes tasks in turn. */
export class Engine {
  private readonly database: Database;
  private last: Promise<unknown> = Promise.resolve();

  private constructor(database: Database) {
    this.database = database;
  }

  static async open(): Promise<Engine> {
    // With one thread, sums of doubles come out the same each time, and so make no false changes.
    const engine = new Engine(await openDatabase({ threads: 1 }));
    await engine.run(`${DIALECT}; SET errors_as_json = true; SET enable_external_access = false`);
    return engine;
  }

  async run(sql: string, values?: string[]): Promise<Rows> {
    try {
      const reader = await this.database.connection.runAndReadAll(sql, values);
      const fields = reader.columnNames().map((name, at) => fieldOf(nameOf(name), columnTypeOf(reader.columnType(at))));
      return { fields, rows: reader.getRows() };
    } catch (error) {
      throw new EngineError(error);
    }
  }

  inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.last.then(task);
    this.last = result.catch(() => {});
    return result;
  }

  close(): Promise<void> {
    return this.inTurn(async () => this.database.close());
  }
}
