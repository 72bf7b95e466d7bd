export interface ErrorBody {
  readonly message: string;
  readonly error_code: string;
  readonly details?: object;
}

/** An error as the server reports it. */
export class Refusal extends Error {
  readonly status: number;
  readonly body: ErrorBody;

  constructor(status: number, code: string, message: string, details: object = {}) {
    super(message);
    this.status = status;
    this.body = { message, error_code: code, details };
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
