import { JSON_HEADERS, type Reply } from '../reply.ts';
import { ingress, type Query } from './data-routes.ts';
import { rowJson } from './formats/encode.ts';
import { messageOf, Refusal } from './refusal.ts';
import type { Runtime } from './runtime.ts';
import { statementsOf } from './sql/declarations.ts';
import { translate } from './sql/dialect.ts';
import { Cursor, isWord, type Token } from './sql/tokens.ts';
import { duckDbColumns, type Field } from './sql/types.ts';

/** Runs `sql` where only materialized relations can be seen, and gives its rows as JSON. */
function run({ circuit: { engine }, options }: Runtime, sql: string, target?: readonly Field[]): Promise<string[]> {
  const style = { omitNulls: options.behaviour.omitNulls, isAdHoc: !target };
  return engine.inTurn(async () => {
    try {
      await engine.run('USE kept');
      const { fields, rows } = await engine.run(sql);
      return rows.map((row) => rowJson(row, target ?? fields, style));
    } finally {
      await engine.run('USE memory');
    }
  });
}

/** After `INSERT INTO`. The rows go the way of any others. */
async function insert(runtime: Runtime, cursor: Cursor): Promise<string[]> {
  const name = cursor.take('a table', 'word', 'quoted').text;
  const { fields } = runtime.relation(name, 'Input');
  const staging = `CREATE OR REPLACE TEMP TABLE "new rows" (${duckDbColumns(fields)}); INSERT INTO "new rows"`;
  const rows = await run(runtime, `${staging} ${translate(cursor.until(), 'ad-hoc').sql}; FROM "new rows"`, fields);
  await ingress(runtime, name, { format: 'json', update_format: 'raw', force: 'true' }, rows.join(''));
  await runtime.settled();
  return [`{"count":${rows.length}}`];
}

async function execute(runtime: Runtime, [statement = [], ...more]: readonly Token[][]): Promise<string[]> {
  if (more.length > 0) throw new Error('the double takes one statement at a time');
  const cursor = new Cursor(statement);
  if (cursor.accept('insert into')) return insert(runtime, cursor);
  if (!['select', 'with', 'values', '('].some((word) => isWord(cursor.next, word)))
    throw cursor.unexpected('SELECT or INSERT');
  return run(runtime, translate(statement, 'ad-hoc').sql);
}

export async function adHocQuery(runtime: Runtime, { sql = '', format }: Query, reply: Reply): Promise<void> {
  if (format !== 'json') throw new Refusal(400, 'InvalidParam', 'The double answers queries only with format=json');
  const { relations, behaviour } = runtime.options;
  const rows = await execute(runtime, statementsOf(sql)).catch((error: unknown) => {
    const message = messageOf(error);
    const hidden = relations.find(({ name }) => message.startsWith(`Table with name ${name} does not`));
    const cause = hidden ? `Tried to SELECT from a non-materialized source: '${hidden.name}'` : message;
    throw new Refusal(400, 'AdHocQueryError', `Error during query processing: ${cause}`);
  });
  const { queryFailure } = behaviour;
  reply.begin(200, JSON_HEADERS);
  await reply.write(
    rows
      .slice(0, queryFailure?.afterRows)
      .map((row) => `${row}\n`)
      .join(''),
  );
  await reply.end(queryFailure && JSON.stringify({ error: queryFailure.message }));
}
