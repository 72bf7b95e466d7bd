import { RiffleError } from '../../shared/errors.ts';
import type { Pipeline, PipelineStatus } from '../../shared/feldera.ts';
import { spanOfPlace } from '../../shared/feldera-places.ts';
import { isAtRest } from '../../shared/feldera-status.ts';
import { FelderaError } from './client/refusals.ts';
import { polled } from './polling.ts';
import type { FelderaServer } from './server.ts';

export interface Waiting {
  readonly signal: AbortSignal;
  /** Hears each new stage, in the server's word for it. */
  onStage?(stage: string): void;
}

const FAILED_COMPILATIONS = ['SqlError', 'RustError', 'SystemError'];

/** It says the first of the errors, and points at it. The pipeline has them all. */
export class CompilationError extends RiffleError {
  readonly pipeline: Pipeline;

  constructor(pipeline: Pipeline) {
    const first = pipeline.messages.find(({ warning }) => !warning);
    const message = first?.message ?? `The program did not compile (${pipeline.compilation}).`;
    const span = first?.place && spanOfPlace(pipeline.code, first.place);
    super(pipeline.compilation === 'SqlError' ? 'INVALID_QUERY' : 'FELDERA', message, { span });
    this.pipeline = pipeline;
  }
}

function watch(
  server: FelderaServer,
  name: string,
  stageOf: (status: PipelineStatus) => string,
  isOver: (status: PipelineStatus) => boolean,
  { signal, onStage }: Waiting,
): Promise<PipelineStatus> {
  let stage: string | undefined;
  return polled(async () => {
    const status = await server.status(name, signal);
    if (stageOf(status) !== stage) {
      stage = stageOf(status);
      onStage?.(stage);
    }
    return isOver(status) && status;
  }, signal);
}

function hasFailedToCompile({ compilation }: PipelineStatus): boolean {
  return FAILED_COMPILATIONS.includes(compilation);
}

export async function untilCompiled(server: FelderaServer, name: string, waiting: Waiting): Promise<Pipeline> {
  const isOver = (status: PipelineStatus): boolean => status.compilation === 'Success' || hasFailedToCompile(status);
  for (;;) {
    await watch(server, name, (status) => status.compilation, isOver, waiting);
    const pipeline = await server.pipeline(name, waiting.signal);
    if (hasFailedToCompile(pipeline)) throw new CompilationError(pipeline);
    // Otherwise someone has just replaced the program.
    if (isOver(pipeline)) return pipeline;
  }
}

/** Waits for an action that has been asked for. A pipeline has no state for failure: it stops, with a reason. */
export async function untilDeployed(
  server: FelderaServer,
  name: string,
  goal: 'Running' | 'Paused' | 'Stopped',
  waiting: Waiting,
): Promise<PipelineStatus> {
  const hasArrived = (status: PipelineStatus): boolean =>
    goal === 'Stopped' ? isAtRest(status) : status.deployment === goal;
  const stageOf = (status: PipelineStatus): string =>
    status.deployment === 'Stopped' && !isAtRest(status) && status.compilation !== 'Success'
      ? status.compilation
      : status.deployment;
  const status = await watch(server, name, stageOf, (one) => hasArrived(one) || isAtRest(one), waiting);
  if (hasArrived(status)) return status;
  if (hasFailedToCompile(status)) throw new CompilationError(await server.pipeline(name, waiting.signal));
  throw new FelderaError(status.failure ?? `The pipeline ${name} was stopped.`);
}

/** A pipeline that has crashed answers only that it is not deployed. Its status has the cause. */
export async function explained(
  server: FelderaServer,
  name: string,
  error: unknown,
  signal: AbortSignal,
): Promise<unknown> {
  if (!(error instanceof RiffleError) || !['FELDERA', 'INTERRUPTED', 'UNREACHABLE'].includes(error.code)) return error;
  const status = await server.status(name, signal).catch(() => undefined);
  return status?.failure
    ? new RiffleError('FELDERA', `${name} has stopped: ${status.failure}`, { cause: error })
    : error;
}

/** Stops, clears and deletes it, from whatever state. One that is gone already is no failure. */
export async function tearDown(server: FelderaServer, name: string, waiting: Waiting): Promise<void> {
  const { signal } = waiting;
  const storageOf = ({ storage }: PipelineStatus): string => storage;
  try {
    await server.act(name, 'stop', signal);
    if (storageOf(await untilDeployed(server, name, 'Stopped', waiting)) !== 'Cleared') {
      await server.act(name, 'clear', signal);
      await watch(server, name, storageOf, (status) => storageOf(status) === 'Cleared', waiting);
    }
    await server.act(name, 'delete', signal);
  } catch (error) {
    if (!(error instanceof RiffleError && error.code === 'UNKNOWN_PIPELINE')) throw error;
  }
}
