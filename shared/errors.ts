/** Positions in a text, in UTF-16 units; `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export type ErrorCode =
  | 'SYNTAX'
  | 'UNSUPPORTED'
  | 'INVALID_QUERY'
  | 'UNKNOWN_COLUMN'
  | 'UNKNOWN_FUNCTION'
  | 'TYPE_MISMATCH'
  | 'TYPE_CONFLICT'
  | 'UNKNOWN_TOPIC'
  | 'UNKNOWN_CONNECTION'
  | 'UNKNOWN_SCHEMA'
  | 'UNKNOWN_GROUP'
  | 'INVALID_SCHEMA'
  | 'INVALID_RECORD'
  | 'INVALID_SETTINGS'
  | 'TLS'
  | 'AUTHENTICATION'
  | 'SECRET_NEEDED'
  | 'PROXY'
  | 'REGISTRY'
  | 'KSQLDB'
  | 'FELDERA'
  | 'UNKNOWN_PIPELINE'
  | 'PIPELINE_STOPPED'
  | 'KURRENT'
  | 'SQL'
  | 'DATALOG'
  | 'UNKNOWN_STREAM'
  | 'STREAM_DELETED'
  | 'INTERRUPTED'
  | 'INVALID_ADDRESS'
  | 'INVALID_RANGE'
  | 'UNREACHABLE'
  | 'ADVERTISED_LISTENER'
  | 'CLUSTER_CHANGED'
  | 'FORBIDDEN'
  | 'CORRUPT_DATA'
  | 'WRITES_OFF'
  | 'WRITE_REFUSED'
  | 'LARGE_READ'
  | 'LIMIT'
  | 'FILE'
  | 'RUN_LOST'
  | 'INTERNAL';

/** An error as plain data, which is all that survives IPC. */
export interface ErrorInfo {
  readonly code: ErrorCode;
  readonly message: string;
  /** The next step for the user. */
  readonly hint?: string;
  readonly span?: Span;
}

export class RiffleError extends Error implements ErrorInfo {
  readonly code: ErrorCode;
  readonly hint?: string;
  readonly span?: Span;

  constructor(code: ErrorCode, message: string, details: { hint?: string; span?: Span; cause?: unknown } = {}) {
    super(message, { cause: details.cause });
    this.code = code;
    this.hint = details.hint;
    this.span = details.span;
  }
}

export function toErrorInfo(error: unknown): ErrorInfo {
  if (error instanceof RiffleError) {
    return { code: error.code, message: error.message, hint: error.hint, span: error.span };
  }
  return { code: 'INTERNAL', message: error instanceof Error ? error.message : String(error) };
}

/** The outcome of `work`, or nothing where it refuses its input. A fault of Riffle's own is still thrown. */
export function unlessRefused<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof RiffleError) return undefined;
    throw error;
  }
}

export function assertNever(value: never): never {
  throw new RiffleError('INTERNAL', `Unhandled case: ${JSON.stringify(value)}`);
}
