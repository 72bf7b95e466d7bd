import type { Delta } from './formats/encode.ts';
import { Parser } from './formats/parser.ts';
import type { Relation } from './sql/compiler.ts';

const RECENT_ERRORS = 100;

/** Counts errors, and keeps the last of them. */
class ErrorLog {
  count = 0;
  readonly recent: { readonly index: number; readonly message: string; readonly timestamp: string }[] = [];

  add(message: string): void {
    this.recent.push({ index: ++this.count, message, timestamp: new Date().toISOString() });
    if (this.recent.length > RECENT_ERRORS) this.recent.shift();
  }
}

/** Where rows enter or leave a pipeline, and its counts. */
class Endpoint {
  readonly name: string;
  readonly relation: Relation;
  /** In the double, each of them is fatal. */
  readonly transportErrors = new ErrorLog();
  records = 0;
  bytes = 0;

  constructor(name: string, relation: Relation) {
    this.name = name;
    this.relation = relation;
  }

  protected heading(listsErrors: boolean): object {
    const { recent } = this.transportErrors;
    return {
      endpoint_name: this.name,
      config: { stream: this.relation.name },
      fatal_error: recent[0]?.message ?? null,
      ...(listsErrors && { transport_errors: recent }),
    };
  }
}

export class Input extends Endpoint {
  readonly parser = new Parser(this.relation);
  readonly parseErrors = new ErrorLog();
  isHttp = false;
  isPaused = false;
  hasEnded = false;
  buffered = 0;

  status(listsErrors: boolean): object {
    const metrics = {
      total_records: this.records,
      total_bytes: this.bytes,
      buffered_records: this.buffered,
      buffered_bytes: 0,
      num_parse_errors: this.parseErrors.count,
      num_transport_errors: this.transportErrors.count,
      end_of_input: this.hasEnded,
    };
    const errors = listsErrors && { parse_errors: this.parseErrors.recent };
    return { ...this.heading(listsErrors), ...errors, paused: this.isPaused, barrier: false, metrics };
  }
}

export abstract class Output extends Endpoint {
  /** The pipeline takes no further step until this resolves. */
  abstract send(deltas: readonly Delta[]): Promise<void>;

  status(listsErrors: boolean, { completed, steps }: { completed: number; steps: number }): object {
    const metrics = {
      transmitted_records: this.records,
      transmitted_bytes: this.bytes,
      queued_records: 0,
      queued_batches: 0,
      buffered_records: 0,
      buffered_batches: 0,
      num_encode_errors: 0,
      num_transport_errors: this.transportErrors.count,
      total_processed_input_records: completed,
      total_processed_steps: steps,
      memory: 0,
    };
    return { ...this.heading(listsErrors), ...(listsErrors && { encode_errors: [] }), metrics };
  }
}
