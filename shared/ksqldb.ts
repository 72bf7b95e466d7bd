import type { SqlType } from './types.ts';

export interface ServerField {
  /** Exactly as the server has it. */
  readonly name: string;
  readonly type: SqlType;
  readonly role?: 'key' | 'header';
}

export interface ServerQuery {
  readonly id: string;
  readonly text: string;
  readonly kind: 'persistent' | 'push';
  readonly state: 'RUNNING' | 'PAUSED' | 'ERROR' | 'UNRESPONSIVE';
  readonly sinks: readonly string[];
}

export interface ServerSource {
  readonly name: string;
  readonly kind: 'STREAM' | 'TABLE';
  readonly topic: string;
  readonly keyFormat: string;
  readonly valueFormat: string;
  readonly windowType?: 'TUMBLING' | 'HOPPING' | 'SESSION';
  readonly fields: readonly ServerField[];
  /** The statement that made it. */
  readonly statement: string;
  readonly readQueries: readonly ServerQuery[];
  readonly writeQueries: readonly ServerQuery[];
}

/** Offsets are text, as they have 64 bits. */
export interface ServerLag {
  readonly group: string;
  readonly topic: string;
  readonly partition: number;
  readonly start: string;
  readonly end: string;
  readonly consumed: string;
}

export interface ServerExplanation {
  readonly text: string;
  readonly fields: readonly ServerField[];
  readonly sources: readonly string[];
  readonly plan: string;
  readonly topology: string;
  readonly errors: readonly string[];
}

export interface ServerTopic {
  readonly name: string;
  readonly partitions: number;
}
