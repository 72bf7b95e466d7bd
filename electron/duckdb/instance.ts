import type { Database, DatabaseOptions } from './database.ts';

export type { Database } from './database.ts';

/** The native package loads at the first call, and not with this file. Never call it in main or on a worker thread. */
export async function openDatabase(options: DatabaseOptions = {}): Promise<Database> {
  const { Database } = await import('./database.ts');
  return Database.open(options);
}

export async function withDatabase<Result>(
  options: DatabaseOptions,
  work: (database: Database) => Promise<Result>,
): Promise<Result> {
  const database = await openDatabase(options);
  try {
    return await work(database);
  } finally {
    database.close();
  }
}
