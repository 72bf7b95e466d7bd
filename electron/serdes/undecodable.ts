/** Thrown for a record that cannot be read. Not an Error: a topic may hold millions, and stack traces are slow. */
export class Undecodable {
  readonly cause: string;

  constructor(cause: string) {
    this.cause = cause;
  }
}
