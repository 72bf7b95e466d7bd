/** Bytes that can be read from the start any number of times. */
export interface Input {
  readonly label: string;
  /** As it was at the opening, or as a server announced it. A pipe has none. */
  readonly size?: number;
  /** A pipe, which may stay silent for ever. */
  readonly isPipe?: boolean;
  /** Only a local file has one. */
  readonly path?: string;
  chunks(signal: AbortSignal): AsyncIterable<Buffer>;
  /** Like `chunks`, but goes on as a local file grows. An empty chunk says that there is no more just now. */
  follow?(signal: AbortSignal): AsyncIterable<Buffer>;
  close(): Promise<void>;
}

export const CHUNK_BYTES = 1024 * 1024;
