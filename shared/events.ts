// Revisions and positions are 64-bit. They are bigints everywhere, IPC included, and text only where they are saved.

// Node and the window both have it, but this folder has the types of neither.
declare const TextDecoder: new () => { decode(bytes: Uint8Array): string };
const utf8 = new TextDecoder();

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

export interface ScanMark {
  readonly position: LogPosition;
  readonly created: number;
}

/** How far a look-up has gone through `$all`, which it reads newest first. */
export interface ScanCoverage {
  readonly examined: number;
  /** The last event examined, below which the look-up can go on. */
  readonly oldest?: ScanMark;
  /** Of a look-up that reads outwards from an event, and not from the end. */
  readonly outwards?: { readonly newest: ScanMark; readonly atStart: boolean; readonly atEnd: boolean };
  /** It has covered the whole log. */
  readonly complete: boolean;
}

export const METADATA_TYPE = '$metadata';
export const TOMBSTONE_TYPE = '$streamDeleted';

/** The `$tb` of a soft-deleted stream, and the revision of a tombstone. */
export const MAX_REVISION = 2n ** 63n - 1n;

/** The system projections link to each stream's first event here, and to every event by its category and its type. */
export const STREAMS = '$streams';

export function categoryStream(category: string): string {
  return `$ce-${category}`;
}

export function typeStream(type: string): string {
  return `$et-${type}`;
}

/** Of a stream or an event type. */
export function isSystemName(name: string): boolean {
  return name.startsWith('$');
}

/** A stream's name up to its first dash. System streams and names without a dash are in no category. */
export function categoryOf(stream: string): string | undefined {
  const dash = stream.indexOf('-');
  return dash > 0 && !isSystemName(stream) ? stream.slice(0, dash) : undefined;
}

export function metadataStream(stream: string): string {
  return `$$${stream}`;
}

/** The stream whose metadata `stream` holds, if it is a metadata stream. */
export function describedStream(stream: string): string | undefined {
  return stream.startsWith('$$') ? stream.slice(2) : undefined;
}

export interface LinkTarget {
  readonly stream: string;
  readonly revision: bigint;
}

/** What an event points to, if it is a well-formed link. The target need not exist any more. */
export function linkTarget({ type, data }: Pick<NewEvent, 'type' | 'data'>): LinkTarget | undefined {
  if (type !== LINK_TYPE) return undefined;
  const [, revision, stream] = /^(\d{1,19})@(.+)$/s.exec(utf8.decode(data)) ?? [];
  return revision && stream ? { stream, revision: BigInt(revision) } : undefined;
}

export function comparePositions(a: LogPosition, b: LogPosition): number {
  return Math.sign(Number(a.commit - b.commit || a.prepare - b.prepare));
}

/** As the server writes it. */
export function printPosition({ commit, prepare }: LogPosition): string {
  return `C:${commit}/P:${prepare}`;
}

export function parseRevision(text: string): bigint | undefined {
  return /^\s*\d{1,19}\s*$/.test(text) && BigInt(text) <= MAX_REVISION ? BigInt(text) : undefined;
}

/** Takes `C:1/P:2`, `1/2`, or one number that stands for both. */
export function parsePosition(text: string): LogPosition | undefined {
  const [, first = '', second = first] = /^(?:C:)?(\d+)(?:\s*\/\s*(?:P:)?(\d+))?$/i.exec(text.trim()) ?? [];
  const commit = parseRevision(first);
  const prepare = parseRevision(second);
  return commit === undefined || prepare === undefined || prepare > commit ? undefined : { commit, prepare };
}
