import { EVERYTHING } from '../../shared/range.ts';
import type { QueryRequest } from '../../shared/run.ts';
import { choiceFor, type Latest, type SnapshotScope } from '../../shared/snapshots.ts';
import type { RunReport } from '../results/run-report.ts';
import { TopicNames } from '../sources/names.ts';
import type { Source } from '../sources/source.ts';
import type { SnapshotCalls } from './calls.ts';
import { countEarlier, load } from './load.ts';
import { isByTime, scopeOf } from './scope.ts';
import { type NamedSnapshot, type Opening, RECORD_COLUMNS, type Snapshots } from './snapshot.ts';
import type { Manifest } from './store/manifest.ts';
import { openSnapshot } from './store/open.ts';

export interface LibrarySettings {
  readonly source: Source;
  readonly register: SnapshotCalls;
  /** Later queries may use what this one loads. */
  readonly keep: boolean;
  readonly report: RunReport;
  readonly signal: AbortSignal;
}

/** Finding the latest records takes more columns than the query names, and how many there are is not known ahead. */
function openingFor(opening: Opening, latest: Latest | undefined): Opening {
  const { wanted } = opening;
  if (!latest) return opening;
  const needed = [...RECORD_COLUMNS.filter((name) => name !== 'ROWHEADERS'), ...(latest.by ? [latest.by] : [])];
  return { wanted: wanted && { ...wanted, names: [...wanted.names, ...needed] } };
}

/** Gives a query the snapshots that it names, and loads those that do not exist yet. */
export class Library implements Snapshots {
  private readonly request: QueryRequest;
  private readonly settings: LibrarySettings;
  private readonly topics: TopicNames;
  private readonly opened = new Map<string, Promise<NamedSnapshot>>();
  /** One load at a time, so that progress means something. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(request: QueryRequest, settings: LibrarySettings) {
    this.request = request;
    this.settings = settings;
    this.topics = new TopicNames(settings.source, settings.signal);
  }

  async names(): Promise<readonly string[]> {
    const { source, signal } = this.settings;
    return (await source.listTopics(signal)).flatMap(({ name, internal }) => (internal ? [] : name));
  }

  async open(written: string, opening: Opening): Promise<NamedSnapshot> {
    const { register, report, keep } = this.settings;
    const result = await register.resultSnapshot(written);
    const name = result?.name ?? (await this.topics.find({ text: written, quoted: false }));
    if (result?.incomplete) report.setLoss(name, `${name} was saved from a result that was incomplete.`);
    // One that is not kept holds only what was wanted of it.
    const key = keep ? name : JSON.stringify([name, opening.wanted]);
    const named =
      this.opened.get(key) ??
      this.queue.then(() => (result ? this.reuse(name, result.manifest) : this.ofTopic(name, opening)));
    this.opened.set(key, named);
    this.queue = named.catch(() => {});
    return named;
  }

  private async ofTopic(name: string, opening: Opening): Promise<NamedSnapshot> {
    const { request } = this;
    const { register, keep, report, signal } = this.settings;
    const { source, topic, connection } = this.topics.placeOf(name);
    const stamp = await source.stamp?.(topic);
    // The range is there for the topics that a file is joined with.
    const isWhole = stamp !== undefined && isByTime(request.range);
    if (isWhole) report.setNotice(name, `${name} is a file, whose lines have no timestamps, so all of it is read.`);
    const fileRange = isWhole ? EVERYTHING : { ...request.range, partitions: undefined };
    const { scope, latest } = scopeOf(stamp === undefined ? request : { ...request, range: fileRange }, name);
    const subject = { connection, topic, scope };
    const known = await register.findSnapshot(subject);
    if (known && !request.refresh && known.stamp === stamp) return this.reuse(name, known.manifest, scope);
    const loaded = await load({
      source,
      topic,
      scope,
      known,
      newFolder: register.snapshotFolder,
      keep,
      opening: openingFor(opening, latest),
      askAboveBytes: request.askAboveBytes,
      report,
      signal,
    });
    if (keep) await register.keepSnapshot(subject, loaded);
    return this.use(name, loaded.manifest, scope);
  }

  private reuse(name: string, manifest: Manifest, scope?: SnapshotScope): NamedSnapshot {
    countEarlier(manifest, this.settings.report);
    return this.use(name, manifest, scope);
  }

  private use(name: string, manifest: Manifest, scope: SnapshotScope | undefined): NamedSnapshot {
    const { report } = this.settings;
    report.snapshots = [...(report.snapshots ?? []), { name, summary: manifest.summary, scope }];
    report.onChange();
    const { latest } = choiceFor(this.request.snapshots, name);
    return { name, snapshot: openSnapshot(manifest), hasSource: scope !== undefined, latest };
  }
}
