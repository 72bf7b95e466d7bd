import type { Delta } from './formats/encode.ts';
import { Parser } from './formats/parser.ts';
import type { Relation } from './sql/compiler.ts';

/** Where rows enter or leave a pipeline, and its counts. */
export class Endpoint {
  readonly name: string;
  readonly relation: Relation;
  records = 0;
  bytes = 0;
  formatErrors = 0;
  fatalError: string | null = null;

  constructor(name: string, relation: Relation) {
    this.name = name;
    this.relation = relation;
  }

  protected get heading(): object {
    return { endpoint_name: this.name, config: { stream: this.relation.name }, fatal_error: this.fatalError };
  }
}

export class Input extends Endpoint {
  readonly parser = new Parser(this.relation);
  isHttp = false;
  isPaused = false;
  hasEnded = false;
  buffered = 0;

  status(): object {
    const metrics = {
      total_records: this.records,
      total_bytes: this.bytes,
      buffered_records: this.buffered,
      buffered_bytes: 0,
      num_parse_errors: this.formatErrors,
      num_transport_errors: this.fatalError === null ? 0 : 1,
      end_of_input: this.hasEnded,
    };
    return { ...this.heading, paused: this.isPaused, barrier: false, metrics };
  }
}

export abstract class Output extends Endpoint {
  /** The pipeline takes no further step until this resolves. */
  abstract send(deltas: readonly Delta[]): Promise<void>;

  status(processed: number, steps: number): object {
    const metrics = {
      transmitted_records: this.records,
      transmitted_bytes: this.bytes,
      queued_records: 0,
      queued_batches: 0,
      buffered_records: 0,
      buffered_batches: 0,
      num_encode_errors: this.formatErrors,
      num_transport_errors: this.fatalError === null ? 0 : 1,
      total_processed_input_records: processed,
      total_processed_steps: steps,
      memory: 0,
    };
    return { ...this.heading, metrics };
  }
}
