import { stat } from 'node:fs/promises';
import { RiffleError } from '../../../shared/errors.ts';
import type { Pipeline, Relation } from '../../../shared/feldera.ts';
import { type Declaration, declarationsOf } from '../../../shared/feldera-sql/statements.ts';
import { isUrl } from '../../../shared/file-choices.ts';
import type { FileSource } from '../../../shared/files.ts';
import { didYouMean } from '../../../shared/suggest.ts';
import { openInput } from '../../files/bytes/open-input.ts';
import type { RelationName } from '../server.ts';

function noView(): RiffleError {
  return new RiffleError('INVALID_QUERY', 'The program has no view to print.', {
    hint: 'End it with CREATE VIEW … AS SELECT …. To query a pipeline that is running, add --pipeline NAME.',
  });
}

function noTable(name: string, tables: readonly RelationName[]): RiffleError {
  const names = tables.map((table) => table.name);
  return new RiffleError('INVALID_QUERY', `The program has no table "${name}" for the file of that name.`, {
    hint: didYouMean(name, names) ?? (names.length > 0 ? `Its tables are: ${names.join(', ')}.` : 'Add CREATE TABLE.'),
  });
}

/** Compiling takes minutes, so what is sure to fail after it is refused now. */
export async function checkAhead(program: string, files: readonly FileSource[], signal: AbortSignal): Promise<void> {
  const words = program.toLowerCase();
  if (!words.includes('view')) throw noView();
  const tables = declarationsOf(program).filter(({ kind }) => kind === 'table');
  for (const { name, path } of files) {
    if (!words.includes(name.toLowerCase())) throw noTable(name, tables);
    // Opening says what is wrong. One that is there stays closed, since a pipe can be read only once.
    if (path !== '-' && !isUrl(path)) await stat(path).catch(async () => (await openInput(path, signal)).close());
  }
}

export function tableFor({ name }: FileSource, { tables }: Pipeline): Relation {
  const table = tables.find((each) => each.name === name) ?? tables.find((each) => matchesLoosely(each, name));
  if (!table) throw noTable(name, tables);
  return table;
}

function matchesLoosely(table: RelationName, name: string): boolean {
  return table.name.toLowerCase() === name.toLowerCase();
}

export function lastDeclaredView(program: string): Declaration | undefined {
  return declarationsOf(program).findLast(({ kind, modifier }) => kind === 'view' && modifier !== 'LOCAL');
}

/** By the program's text, as the server lists views in an order of its own and adds one for errors. */
export function lastView({ code, views }: Pipeline): Relation {
  const last = lastDeclaredView(code);
  const view = views.find(({ name }) => name === last?.name);
  if (!view) throw noView();
  return view;
}
