import { assertNever, RiffleError } from '../../shared/errors.ts';
import {
  canonicalName,
  type Identifier,
  type InsertSelect,
  type InsertValues,
  type Select,
  type Statement,
} from '../../shared/ksql/ast.ts';
import { GUESSED_FORMATS } from '../../shared/ksql/check/declare.ts';
import { invalid } from '../../shared/ksql/check/definitions.ts';
import { checkInsertSelect } from '../../shared/ksql/check/insert-select.ts';
import { checkInsertValues } from '../../shared/ksql/check/insert-values.ts';
import { parseFieldPath } from '../../shared/ksql/check/properties.ts';
import { NeedsSample } from '../../shared/ksql/check/scope.ts';
import { checkSelect } from '../../shared/ksql/check/select.ts';
import { sinkFor } from '../../shared/ksql/check/sinks.ts';
import { BIGINT, STRING } from '../../shared/ksql/check/typed.ts';
import { build } from '../../shared/ksql/nodes.ts';
import type { QueryRequest } from '../../shared/run.ts';
import type { TopicWriter } from '../sources/writer.ts';
import type { Formats } from './input/topic-decoding.ts';
import { recordOf } from './insert-values.ts';
import { describeFunction, describeSource, explain, type Listing, message, show } from './listings.ts';
import { NO_SINK, type RunContext, type SelectJob, SelectRun } from './run-select.ts';
import { Sample, Samples } from './sample.ts';
import { prepareScript, Script } from './script.ts';
import { Topics } from './topics.ts';

/** Refuses a script before it writes anything, so that it can be corrected and run again. */
function checkAhead(request: QueryRequest): void {
  const script = new Script(request, new Samples().environment(false));
  const { catalog } = script;
  script.applyEarlier();
  for (const statement of script.statements) {
    try {
      if (script.declare(statement)) continue;
      if (statement.kind === 'insertValues') recordOf(checkInsertValues(statement, catalog));
      if (statement.kind === 'insertSelect') checkInsertSelect(statement, catalog);
      if (statement.kind === 'select') checkSelect(statement, catalog);
    } catch (error) {
      if (!(error instanceof NeedsSample)) throw error;
    }
  }
}

/** Runs a script's statements in turn. Only the last one's result is wanted, so of the others only effects count. */
class ScriptRun {
  private readonly request: QueryRequest;
  private readonly context: RunContext;
  private readonly samples = new Samples();
  private readonly script: Script;
  private readonly topics: Topics;
  private readonly writable = new Set<string>();

  constructor(request: QueryRequest, context: RunContext) {
    this.request = request;
    this.context = context;
    const timeField =
      request.timeField === undefined ? undefined : parseFieldPath(request.timeField, { start: 0, end: 0 });
    this.script = new Script(request, this.samples.environment(false, timeField));
    this.topics = new Topics(context.source, context.signal, request.decoders);
  }

  async run(): Promise<void> {
    const { script, context, request } = this;
    try {
      if (request.toTopic !== undefined && script.last.kind !== 'select' && script.last.kind !== 'createAs') {
        throw invalid('Only the result of a query can be sent to a topic.', script.last.span);
      }
      if (script.statements.slice(0, -1).some(({ kind }) => kind.startsWith('insert'))) checkAhead(request);
      script.applyEarlier();
      for (const statement of script.statements) {
        const isDeclared = script.declare(statement);
        // A declaration of a topic that is not there is not kept.
        if (statement.kind === 'createSource') await this.requireTopic(statement.name);
        if (isDeclared || statement === script.statements[0])
          context.report.declarations =
            script.changedDeclarations ?? (context.report.declarations && script.declarations);
        context.report.onChange();
        if (statement === script.last) await this.answer(statement, isDeclared);
        else if (statement.kind === 'insertValues') await this.insertValues(statement);
        else if (statement.kind === 'insertSelect' && !isDeclared) await this.insertSelect(statement, false);
      }
    } catch (error) {
      throw script.locate(error);
    }
  }

  private async requireTopic(name: Identifier): Promise<void> {
    const { catalog } = this.script;
    // As on a server, a topic that is declared with PARTITIONS may be one that INSERT is to make.
    if (!catalog.isDerived(name) && !catalog.mayCreateTopic(name)) await this.topics.find(catalog.topicOf(name));
  }

  private async answer(statement: Statement, isDeclared: boolean): Promise<void> {
    if (statement.kind === 'select') return this.select(statement);
    if (statement.kind === 'createAs') return this.select(build.selectAll(statement.name));
    if (statement.kind === 'insertSelect')
      return isDeclared ? this.select(build.selectAll(statement.target)) : this.insertSelect(statement, true);
    const { columns, rows } = await this.list(statement);
    const typeOf = (index: number) => (typeof rows[0]?.[index] === 'number' ? BIGINT : STRING);
    this.context.sink.begin(
      { kind: 'log' },
      columns.map((name, index) => ({ name, type: typeOf(index) })),
    );
    this.context.sink.append(rows.map((cells) => ({ cells })));
  }

  private async list(
    statement: Exclude<Statement, { kind: 'select' | 'createAs' | 'insertSelect' }>,
  ): Promise<Listing> {
    const { script, context } = this;
    switch (statement.kind) {
      case 'show':
        return show(statement.what, script, context.source, context.signal);
      case 'describe':
        if (statement.what === 'FUNCTION') return describeFunction(statement.name);
        await this.prepare(build.selectAll(statement.name));
        return describeSource(script.catalog.source(statement.name));
      case 'explain': {
        const { subject } = statement;
        const run = await this.prepare(
          'kind' in subject ? (subject.kind === 'select' ? subject : subject.query) : build.selectAll(subject),
        );
        return explain(run.rehearse().runtime.nodes);
      }
      case 'insertValues':
        return message(`One record is written to ${await this.insertValues(statement)}.`);
      case 'createSource':
      case 'createType':
      case 'alter':
        return message(`${canonicalName(statement.name)} is declared.`);
      case 'drop':
        return message(`${canonicalName(statement.name)} is no longer declared.`);
      case 'define':
        return message(
          `${statement.name.text} is ${statement.value === undefined ? 'undefined' : 'defined'} for the statements that follow.`,
        );
      case 'set':
        return message('Properties have no effect here. The range says where a query starts.');
      default:
        return assertNever(statement);
    }
  }

  private job(select: Select, check: SelectJob['check'], request = this.request): SelectJob {
    return { select, check, request, script: this.script, samples: this.samples };
  }

  private async prepare(select: Select): Promise<SelectRun> {
    const run = new SelectRun(
      this.job(select, () => ({ plan: checkSelect(select, this.script.catalog) })),
      this.context,
    );
    await run.prepare();
    return run;
  }

  private async select(select: Select): Promise<void> {
    const { toTopic } = this.request;
    const check: SelectJob['check'] = () => {
      const plan = checkSelect(select, this.script.catalog);
      if (toTopic === undefined) return { plan };
      if (plan.kind === 'TABLE' && select.limit !== undefined) {
        throw invalid(
          'Which rows of a table are its first few changes as it runs, so they cannot be sent.',
          select.span,
          'Leave out LIMIT.',
        );
      }
      return { plan, sink: sinkFor(plan, toTopic) };
    };
    const run = new SelectRun(this.job(select, check), this.context);
    await run.prepare();
    if (toTopic !== undefined) {
      await run.refuseLoop(toTopic);
      await this.writer.prepare(toTopic, check().plan.kind === 'TABLE' ? 'table' : 'stream');
      await this.refuseEncoded(toTopic, GUESSED_FORMATS);
    }
    await run.run();
  }

  private get writer(): TopicWriter {
    if (this.context.writer) return this.context.writer;
    throw new RiffleError('WRITES_OFF', 'This connection cannot be written to.');
  }

  /** Readies the topic behind a name for writing, and gives its own spelling. */
  private async target(name: Identifier): Promise<string> {
    const { catalog } = this.script;
    const definition = catalog.source(name);
    const { topic, kind } = definition;
    if (catalog.isDerived(name)) {
      throw invalid(`${canonicalName(name)} is made by a query, and has no topic to write to.`, name.span);
    }
    const creates = catalog.mayCreateTopic(name);
    const spelt = creates ? topic.text : await this.topics.find(topic);
    await this.writer.prepare(spelt, creates ? (kind === 'TABLE' ? 'table' : 'stream') : undefined);
    await this.refuseEncoded(spelt, definition);
    return spelt;
  }

  /** A query writes JSON, on which the consumers of a topic that has a schema would fail. */
  private async refuseEncoded(topic: string, formats: Formats): Promise<void> {
    const { keyFormat, valueFormat } = formats;
    const sample = new Sample();
    if (valueFormat.decoder === 'guessed' && !this.writable.has(topic)) {
      await this.topics
        .sample(topic, formats, { from: { kind: 'newest', count: 1 } }, sample)
        .catch((error: unknown) => {
          // A user may be allowed to write what they may not read.
          if (!(error instanceof RiffleError && error.code === 'FORBIDDEN')) throw error;
        });
    }
    if (sample.isEncoded || keyFormat.decoder === 'schema' || valueFormat.decoder === 'schema') {
      throw new RiffleError(
        'WRITE_REFUSED',
        `The records of ${topic} are not plain JSON, which is what a query writes.`,
        {
          hint: "Open the topic, and use Produce or Resend. To write JSON all the same, declare it with VALUE_FORMAT='JSON'.",
        },
      );
    }
    this.writable.add(topic);
  }

  private async insertValues(statement: InsertValues): Promise<string> {
    const record = recordOf(checkInsertValues(statement, this.script.catalog));
    const topic = await this.target(statement.target);
    await this.writer.write(topic, [record]);
    return topic;
  }

  /** One that other statements follow reads to the present end, and shows nothing. */
  private async insertSelect(statement: InsertSelect, isLast: boolean): Promise<void> {
    const { request, context } = this;
    let topic = '';
    const check: SelectJob['check'] = () => {
      const { plan, sink } = checkInsertSelect(statement, this.script.catalog);
      return { plan, sink: { ...sink, topic } };
    };
    const endsNow = !isLast && request.range.to.kind === 'live';
    const job = this.job(
      statement.query,
      check,
      endsNow ? { ...request, range: { ...request.range, to: { kind: 'present' } } } : request,
    );
    const run = new SelectRun(job, isLast ? context : { ...context, sink: NO_SINK });
    await run.prepare();
    topic = await this.target(statement.target);
    await run.refuseLoop(topic);
    await run.run();
  }
}

/**
 * Runs the chosen statements, and puts the last one's result into the sink. Resolves at the end of the range or LIMIT,
 * and also when aborted, with the rows so far in the sink.
 */
export async function runQuery(request: QueryRequest, context: RunContext): Promise<void> {
  await prepareScript(request);
  try {
    await new ScriptRun(request, context).run();
  } catch (error) {
    // Stopping is no failure, but the last write that follows it can be.
    if (!context.signal.aborted || error instanceof RiffleError) throw error;
  }
}
