import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import type { Behaviour } from './behaviour.ts';
import type { Batch, Circuit } from './circuit.ts';
import type { Config } from './connectors/config.ts';
import { Input, type Output } from './endpoints.ts';
import type { ParseError } from './formats/parser.ts';
import { messageOf, Refusal } from './refusal.ts';
import type { Relation } from './sql/compiler.ts';

interface RuntimeOptions {
  readonly relations: readonly Relation[];
  readonly behaviour: Behaviour;
  /** Aborts when the pipeline stops. */
  readonly signal: AbortSignal;
  readonly onCrash: (message: string) => void;
}

/** A pipeline's process, from one start to the next stop. Nothing outlives it, as a forced stop takes no checkpoint. */
export class Runtime {
  readonly incarnation = randomUUID();
  readonly startedAt = Date.now();
  readonly inputs: Input[] = [];
  readonly outputs = new Set<Output>();
  readonly counts = { received: 0, processed: 0, completed: 0, steps: 0 };
  readonly circuit: Circuit;
  readonly options: RuntimeOptions;
  isPaused = true;
  private readonly events = new EventEmitter().setMaxListeners(0);
  private readonly waiting: (Batch & { readonly input: Input })[] = [];
  private stepping: Promise<void> | undefined;

  constructor(circuit: Circuit, options: RuntimeOptions) {
    this.circuit = circuit;
    this.options = options;
  }

  get isComplete(): boolean {
    const { received, completed } = this.counts;
    return received === completed && !this.stepping && this.inputs.every(({ isHttp, hasEnded }) => isHttp || hasEnded);
  }

  /** The name is as in SQL: folded to lower case, unless it is in quotes. */
  relation(written: string, direction: 'Input' | 'Output'): Relation {
    const name = /^"(.*)"$/s.exec(written)?.[1] ?? written.toLowerCase();
    const kinds = direction === 'Input' ? ['table'] : ['table', 'view'];
    const relation = this.options.relations.find((each) => each.name === name && kinds.includes(each.kind));
    if (relation) return relation;
    const message = `Unknown ${direction.toLowerCase()} table or view '${written}'`;
    throw new Refusal(404, `ConfigError.Unknown${direction}Stream`, message, { stream_name: written });
  }

  httpInput(table: Relation): Input {
    const known = this.inputs.find(({ relation, isHttp }) => isHttp && relation === table);
    if (known) return known;
    const input = new Input(`${table.name}.api-ingress`, table);
    input.isHttp = true;
    this.inputs.push(input);
    return input;
  }

  /** As on a server, the rows that a view has without input reach its connectors, and come before any listener. */
  takeFirstStep(): Promise<void> {
    return this.step([]);
  }

  setPaused(isPaused: boolean): void {
    this.isPaused = isPaused;
    if (!isPaused) this.events.emit('resumed');
  }

  async untilRunning(signal = this.options.signal): Promise<void> {
    while (this.isPaused) await once(this.events, 'resumed', { signal });
  }

  /** Keeps the good rows, whatever the errors. */
  receive(input: Input, text: string, format: string, config: Config): ParseError[] {
    const { changes, errors } = input.parser.parse(text, format, config);
    input.bytes += Buffer.byteLength(text);
    input.records += changes.length;
    input.buffered += changes.length;
    for (const { description, invalid_text } of errors)
      input.parseErrors.add(`${description}\nInvalid fragment: '${invalid_text}'`);
    this.counts.received += changes.length;
    this.waiting.push({ input, table: input.relation, changes });
    this.stepping ??= this.work();
    return errors;
  }

  async settled(): Promise<void> {
    while (this.stepping) await this.stepping;
  }

  /** It has signs that a URL must escape. */
  token(): string {
    return `${Buffer.from(`${this.incarnation} ${this.counts.received}`).toString('base64url')}+/=`;
  }

  hasCompleted(token: string): boolean {
    const text = token.endsWith('+/=') ? Buffer.from(token.slice(0, -3), 'base64url').toString() : '';
    const [, incarnation, records] = /^(\S+) (\d+)$/.exec(text) ?? [];
    if (!records) throw new Refusal(400, 'InvalidParam', 'The completion token is not valid');
    if (incarnation === this.incarnation) return this.counts.completed >= Number(records);
    throw new Refusal(410, 'PipelineRestarted', 'The pipeline has restarted since it gave this completion token');
  }

  close(): Promise<void> {
    return this.circuit.engine.close();
  }

  private async work(): Promise<void> {
    const { behaviour, signal, onCrash } = this.options;
    try {
      do {
        await setTimeout(behaviour.stepMs, undefined, { signal });
        await this.step(this.waiting.splice(0));
      } while (this.waiting.length > 0);
    } catch (error) {
      if (!signal.aborted) onCrash(messageOf(error));
    } finally {
      this.stepping = undefined;
    }
  }

  private async step(batches: typeof this.waiting): Promise<void> {
    const { received } = this.counts;
    const sending = await this.circuit.engine.inTurn(async () => {
      const outputs = [...this.outputs];
      const deltas = await this.circuit.step(batches, new Set(outputs.map(({ relation }) => relation)));
      return outputs.map((output) => output.send(deltas.get(output.relation) ?? []));
    });
    for (const { input, changes } of batches) input.buffered -= changes.length;
    this.counts.processed = received;
    await Promise.all(sending);
    this.counts.completed = received;
    this.counts.steps++;
  }
}
