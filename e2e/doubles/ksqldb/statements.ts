import { describeFunctions } from '../../../electron/engine/functions/catalog.ts';
import { recordOf } from '../../../electron/engine/insert-values.ts';
import { prepareScript } from '../../../electron/engine/script.ts';
import { canonicalName, type Statement } from '../../../shared/ksql/ast.ts';
import { checkInsertValues } from '../../../shared/ksql/check/insert-values.ts';
import { parseStatement } from '../../../shared/ksql/parser.ts';
import { splitStatements } from '../../../shared/ksql/script.ts';
import { variablesAfter } from '../../../shared/ksql/variables.ts';
import { type Context, DEGRADED, runCommand } from './commands.ts';
import {
  describePlan,
  describeQuery,
  describeSource,
  type Entity,
  listQueries,
  listSources,
  listTopics,
  type Payload,
} from './entities.ts';
import { phraseOf } from './phrases.ts';
import { badStatement, blaming, Refusal } from './refusal.ts';
import { schemaInfo } from './schemas.ts';
import { planOf } from './selects.ts';
import type { Server } from './server.ts';
import { runServerStatement } from './server-statements.ts';
import type { Session } from './session.ts';

type Of<Kind> = Extract<Statement, { kind: Kind }>;

const EXTENDED = / EXTENDED$/i;

function show({ server, session }: Context, { what }: Of<'show'>, phrase: string): Payload {
  const extended = EXTENDED.test(phrase);
  const { catalog } = server.metastore;
  switch (what) {
    case 'STREAMS':
    case 'TABLES': {
      const detail = extended ? 'extended' : /^DESCRIBE/i.test(phrase) ? 'described' : 'names';
      return listSources(server, what === 'STREAMS' ? 'STREAM' : 'TABLE', detail);
    }
    case 'TOPICS':
      return listTopics(server, / ALL /i.test(phrase), extended);
    case 'QUERIES':
      return listQueries(server, extended);
    case 'TYPES': {
      const declared = catalog.declarations.filter((each) => each.kind === 'createType');
      const types = declared.map(({ name, type }) => [canonicalName(name), schemaInfo(catalog.type(type))]);
      return { '@type': 'type_list', types: Object.fromEntries(types) };
    }
    case 'FUNCTIONS': {
      const functions = describeFunctions().map(({ name, kind }) => ({ name, type: kind.toUpperCase(), category: '' }));
      return { '@type': 'function_names', functions };
    }
    case 'VARIABLES':
      return { '@type': 'variables', variables: [...session.variables].map(([name, value]) => ({ name, value })) };
  }
}

function describe({ server }: Context, { what, name }: Of<'describe'>, phrase: string): Payload {
  if (what === 'SOURCE') {
    const sourceDescription = describeSource(server, server.metastore.source(name), EXTENDED.test(phrase));
    return { '@type': 'sourceDescription', sourceDescription };
  }
  const found = describeFunctions().find((each) => each.name === canonicalName(name));
  if (!found) throw badStatement(`Can't find any functions with the name '${canonicalName(name)}'`);
  const { description, kind } = found;
  return { '@type': 'describe_function', name: found.name, description, type: kind.toUpperCase(), functions: [] };
}

function explain(context: Context, { subject }: Of<'explain'>): object {
  const { server, text } = context;
  if (!('kind' in subject)) return describeQuery(server, server.persistentQuery(canonicalName(subject)));
  const subjectText = text.replace(/^EXPLAIN\s*/i, '');
  if (subject.kind === 'select') return describePlan(server, planOf(server, subject), subjectText);
  const sandbox = server.sandbox();
  runCommand({ ...context, server: sandbox, text: subjectText }, subject);
  const made = [...sandbox.queries.values()].findLast(({ definition }) => definition.text === subjectText);
  if (!made) throw badStatement('The statement makes no query to explain.');
  return describeQuery(sandbox, made);
}

function run(context: Context, statement: Exclude<Statement, Of<'select'>>, phrase: string): Payload | undefined {
  const { server, session } = context;
  switch (statement.kind) {
    case 'show':
      return show(context, statement, phrase);
    case 'describe':
      return describe(context, statement, phrase);
    case 'explain':
      return { '@type': 'queryDescription', queryDescription: explain(context, statement) };
    case 'define':
      session.variables = variablesAfter(statement, session.variables);
      return undefined;
    case 'set':
      session.set(statement.property, statement.value);
      return undefined;
    case 'insertValues': {
      const { topic } = server.metastore.source(statement.target);
      server.append(topic.text, [recordOf(checkInsertValues(statement, server.metastore.catalog))]);
      return undefined;
    }
    default:
      return runCommand(context, statement);
  }
}

function runAll(server: Server, script: string, session: Session): Entity[] {
  const warnings = server.behaviour.state === 'degraded' ? [{ message: DEGRADED }] : [];
  return splitStatements(script).flatMap((span) =>
    blaming(script, span, () => {
      const context = { server, session, text: script.slice(span.start, span.end) };
      const phrase = phraseOf(script, span, session.variables);
      const runParsed = (): Payload | undefined => {
        const statement = /^PRINT\b/i.test(phrase) ? undefined : parseStatement(script, span, session.variables);
        if (statement && statement.kind !== 'select') return run(context, statement, phrase);
        throw new Refusal(40002, "SELECT and PRINT statements should be issued to the '/query' endpoint.");
      };
      const payload = runServerStatement(context, phrase) ?? runParsed();
      return payload ? [{ ...payload, statementText: context.text, warnings }] : [];
    }),
  );
}

/** Runs nothing unless a dry run of the whole script succeeds. */
export async function runStatements(server: Server, script: string, session: Session): Promise<Entity[]> {
  await prepareScript({ text: script });
  runAll(server.sandbox(), script, session.copy());
  return runAll(server, script, session);
}
