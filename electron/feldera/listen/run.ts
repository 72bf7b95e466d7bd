import { RiffleError } from '../../../shared/errors.ts';
import type { Pipeline, Relation } from '../../../shared/feldera.ts';
import { isUp } from '../../../shared/feldera-status.ts';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import type { QueryRequest } from '../../../shared/run.ts';
import { splitSql } from '../../../shared/sql/script.ts';
import { asBuffer } from '../../sources/packed-records.ts';
import { scoped } from '../../system/signals.ts';
import { untilDeployed } from '../lifecycle.ts';
import type { FelderaServer } from '../server.ts';
import { showAnswer } from './ad-hoc.ts';
import { type ListenContext, listenTo } from './listen.ts';
import { mayWrite } from './may-write.ts';
import { withVariables } from './variables.ts';
import type { PipelineWriter } from './writer.ts';

interface RunContext extends ListenContext {
  readonly server: FelderaServer;
  readonly writer: PipelineWriter;
}

type Listening = NonNullable<NonNullable<QueryRequest['feldera']>['listen']>;

const DEPLOYED = ['Running', 'Paused'] as const;

function relationOf({ name: pipeline, views, tables }: Pipeline, name: string): Relation {
  const relation = [...views, ...tables].find((each) => each.name === name);
  if (relation) return relation;
  throw new RiffleError('FELDERA', `The pipeline ${pipeline} has no view "${name}".`, {
    hint: 'Its program may have changed. Choose a view in the sidebar.',
  });
}

async function deployed(name: string, { server, report, signal }: RunContext): Promise<Pipeline> {
  const onStage = (stage: string): void => report.setWaiting(`The pipeline is starting: ${stage}.`);
  await scoped([signal], (waiting) =>
    Promise.race(DEPLOYED.map((goal) => untilDeployed(server, name, goal, { signal: waiting, onStage }))),
  );
  return server.pipeline(name, signal);
}

/** To miss no row, it starts a pipeline paused, subscribes, and only then resumes it. */
async function listen(name: string, { view, as, start }: Listening, context: RunContext): Promise<void> {
  const { server, writer, signal } = context;
  let pipeline = await server.pipeline(name, signal);
  if (pipeline.compilation === 'Success') relationOf(pipeline, view);
  if (pipeline.desired === 'Stopped' || pipeline.failure !== undefined) {
    if (!start) {
      const cause = pipeline.failure === undefined ? 'is stopped.' : `has failed: ${pipeline.failure}`;
      throw new RiffleError('PIPELINE_STOPPED', `The pipeline ${name} ${cause}`, {
        hint: 'Start it from here, and Riffle listens before the first row.',
      });
    }
    await writer.actOnPipeline(name, 'startPaused');
  }
  if (!isUp(pipeline)) pipeline = await deployed(name, context);
  const relation = relationOf(pipeline, view);
  await scoped([signal], async (listening) => {
    const options = { as, snapshot: relation.materialized };
    const { done } = await listenTo(server, pipeline, relation, options, { ...context, signal: listening });
    if (start && pipeline.deployment === 'Paused') await writer.actOnPipeline(name, 'resume');
    await done;
  });
}

async function query(name: string, request: QueryRequest, context: RunContext): Promise<void> {
  const { server, writer, report, signal } = context;
  const sql = withVariables(request);
  if (sql.length > LIMITS.queryLength.max) throw limitError('queryLength', 'The query');
  if (splitSql(sql).length === 0) {
    throw new RiffleError('SYNTAX', 'There is no query to run.', { hint: 'Write a SELECT of a materialized view.' });
  }
  const waiting = (reason: string | undefined): void => report.setWaiting(reason, { kind: 'reading', fraction: 0 });
  const answer = mayWrite(sql)
    ? [asBuffer(await writer.writeToPipeline(name, sql))]
    : server.query(name, sql, signal, waiting);
  await showAnswer(answer, context);
}

/** Listens to a view, or runs an ad-hoc query. */
export async function runOnPipeline(request: QueryRequest, context: RunContext): Promise<void> {
  const { pipeline, listen: listening } = request.feldera ?? {};
  if (pipeline === undefined) {
    throw new RiffleError('UNKNOWN_PIPELINE', 'No pipeline is chosen.', { hint: 'Choose one in the toolbar.' });
  }
  await (listening ? listen(pipeline, listening, context) : query(pipeline, request, context));
}
