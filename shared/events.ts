// Revisions and positions are 64-bit. They are bigints everywhere, IPC included, and text only where they are saved.

export const ALL = '$all';

/** The type of an event that points to another. Its data is `revision@stream`. */
export const LINK_TYPE = '$>';

/** A place in `$all`. These are offsets in the server's log, so there is no next or previous one to compute. */
export interface LogPosition {
  readonly commit: bigint;
  readonly prepare: bigint;
}

export interface NewEvent {
  /** A UUID, in lower case. */
  readonly id: string;
  readonly type: string;
  /** What the writer says of `data`, which may be untrue. */
  readonly isJson: boolean;
  readonly data: Uint8Array;
  readonly metadata: Uint8Array;
}

export interface StoredEvent extends NewEvent {
  readonly stream: string;
  readonly revision: bigint;
  /** Some servers leave it out of a stream's reads. */
  readonly position: LogPosition | undefined;
  /** Epoch milliseconds. */
  readonly created: number;
}

/** What a read gives. A resolved link has both members, and a dead link only `link`. */
export type ReadEvent =
  | { readonly event: StoredEvent; readonly link?: StoredEvent }
  | { readonly event?: undefined; readonly link: StoredEvent };

/** The event that lies in the stream that was read: the one to page from, resume after and acknowledge. */
export function original(read: ReadEvent): StoredEvent {
  return read.event === undefined ? read.link : (read.link ?? read.event);
}

/** A revision means that it is the stream's last. */
export type ExpectedState = 'any' | 'noStream' | 'streamExists' | bigint;

/** How far a look-up has gone through `$all`, which it reads newest first. */
export interface ScanCoverage {
  readonly examined: number;
  /** The last event examined, below which the look-up can go on. */
  readonly oldest?: { readonly position: LogPosition; readonly created: number };
  /** It has reached the start of the log. */
  readonly complete: boolean;
}
