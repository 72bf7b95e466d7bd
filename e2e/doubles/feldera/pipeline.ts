import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import type { Behaviour } from './behaviour.ts';
import { Circuit } from './circuit.ts';
import { startConnectors } from './connectors/start.ts';
import { Program } from './program.ts';
import { type ErrorBody, messageOf, Refusal } from './refusal.ts';
import { Runtime } from './runtime.ts';

export interface Definition {
  readonly name: string;
  readonly description: string;
  readonly program_code: string;
  readonly runtime_config: Readonly<Record<string, unknown>>;
}

export type Activity = 'Running' | 'Paused';

/** A pipeline's lifecycle. Each action returns at once, and shows in its status later. */
export class Pipeline {
  readonly id = randomUUID();
  readonly createdAt = new Date().toISOString();
  definition: Definition;
  program: Program;
  version = 1;
  programVersion = 1;
  status: 'Stopped' | 'Provisioning' | 'Initializing' | Activity | 'Stopping' = 'Stopped';
  desired: 'Stopped' | Activity = 'Stopped';
  initial: Activity | undefined;
  storage: 'Cleared' | 'InUse' | 'Clearing' = 'Cleared';
  error: ErrorBody | undefined;
  /** Resolves once it has come up, or has failed to. */
  started: Promise<void> = Promise.resolve();
  private readonly behaviour: Behaviour;
  private process: Runtime | undefined;
  private deployment = new AbortController();

  constructor(definition: Definition, behaviour: Behaviour) {
    this.definition = definition;
    this.behaviour = behaviour;
    this.program = new Program(definition.program_code, behaviour);
  }

  get isFullyStopped(): boolean {
    return this.status === 'Stopped' && this.desired === 'Stopped';
  }

  get isProvisioned(): boolean {
    return this.status === 'Initializing' || this.isUp;
  }

  get runtime(): Runtime {
    this.requireProvisioned();
    if (this.process && this.isUp) return this.process;
    throw new Refusal(503, 'Initializing', 'Operation failed because the pipeline has not finished initializing.');
  }

  edit(changes: Partial<Definition>): void {
    const next = { ...this.definition, ...changes };
    if (!this.isFullyStopped)
      throw new Refusal(400, 'UpdateRestrictedToStopped', 'Pipeline can only be updated while stopped.');
    if (this.storage !== 'Cleared' && next.runtime_config.workers !== this.definition.runtime_config.workers) {
      throw new Refusal(
        400,
        'EditRestrictedToClearedStorage',
        'The number of workers can only be edited once storage is cleared.',
      );
    }
    if (JSON.stringify(next) !== JSON.stringify(this.definition)) this.version++;
    this.definition = next;
    if (next.program_code === this.program.code) return;
    this.program.abandon();
    this.program = new Program(next.program_code, this.behaviour);
    this.programVersion++;
  }

  start(initial: Activity, dismissesError = true): void {
    const refusal = (code: string, why: string): Refusal =>
      new Refusal(400, code, `Cannot start the pipeline: ${why}.`);
    if (this.status === 'Stopping') throw refusal('IllegalPipelineAction', 'it is stopping');
    if (this.program.hasFailed) throw refusal('CannotStartWithCompilationError', 'its program failed to compile');
    if (this.storage === 'Clearing') throw refusal('CannotStartWhileClearingStorage', 'its storage is being cleared');
    if (!this.isFullyStopped) {
      if (initial === this.initial) return;
      throw refusal('InitialImmutableUnlessStopped', 'its initial status can only be changed while it is stopped');
    }
    if (dismissesError) this.error = undefined;
    this.desired = initial;
    this.initial = initial;
    this.deployment = new AbortController();
    const { signal } = this.deployment;
    setMaxListeners(0, signal);
    this.started = this.deploy(signal).catch((error: unknown) => {
      if (signal.aborted) return;
      this.stop(error instanceof Refusal ? error.body : new Refusal(500, 'InitializationError', messageOf(error)).body);
    });
  }

  switchTo(activity: Activity): void {
    this.requireProvisioned();
    this.desired = activity;
    if (!this.isUp) return;
    this.process?.setPaused(activity === 'Paused');
    this.later(() => {
      if (this.isUp && this.desired === activity) this.status = activity;
    });
  }

  crash(message: string): void {
    this.stop(new Refusal(500, 'RuntimeError.WorkerPanic', message).body);
  }

  stop(error?: ErrorBody): void {
    if (this.desired === 'Stopped') return;
    this.desired = 'Stopped';
    this.initial = undefined;
    this.error = error ?? this.error;
    this.deployment.abort();
    void this.process?.close();
    this.process = undefined;
    if (this.status === 'Stopped') return;
    this.status = 'Stopping';
    this.later(() => {
      this.status = 'Stopped';
    });
  }

  clear(): void {
    if (!this.isFullyStopped) {
      throw new Refusal(
        400,
        'StorageStatusImmutableUnlessStopped',
        'Storage can only be cleared while the pipeline is stopped.',
      );
    }
    if (this.storage !== 'InUse') return;
    this.storage = 'Clearing';
    this.later(() => {
      this.storage = 'Cleared';
    });
  }

  private get isUp(): boolean {
    return this.status === 'Running' || this.status === 'Paused';
  }

  private requireProvisioned(): void {
    if (this.isProvisioned) return;
    const message = `Unable to interact with the pipeline because it is not deployed: its status is ${this.status}.`;
    throw new Refusal(503, 'PipelineInteractionNotDeployed', message, { pipeline_name: this.definition.name });
  }

  private later(change: () => void): void {
    void setTimeout(this.behaviour.deployMs, undefined, { ref: false }).then(change);
  }

  private async deploy(signal: AbortSignal): Promise<void> {
    const { behaviour, program } = this;
    const stage = (): Promise<void> => setTimeout(behaviour.deployMs, undefined, { signal });
    await program.compiled;
    await stage();
    if (program.hasFailed) {
      throw new Refusal(
        400,
        'StartFailedDueToFailedCompilation',
        'The pipeline did not start, as its program failed to compile.',
      );
    }
    this.status = 'Provisioning';
    this.storage = 'InUse';
    await stage();
    this.status = 'Initializing';
    const relations = program.compilation?.relations ?? [];
    const circuit = await Circuit.open(relations);
    if (signal.aborted) return circuit.engine.close();
    const runtime = new Runtime(circuit, { relations, behaviour, signal, onCrash: (message) => this.crash(message) });
    this.process = runtime;
    await startConnectors(runtime);
    await runtime.takeFirstStep();
    await stage();
    this.status = this.desired;
    runtime.setPaused(this.desired === 'Paused');
  }
}
