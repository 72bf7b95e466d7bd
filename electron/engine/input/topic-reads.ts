import { invalid } from '../../../shared/ksql/check/definitions.ts';
import { expressionsOf } from '../../../shared/ksql/check/select.ts';
import type { ReadRange } from '../../../shared/range.ts';
import type { RunReport } from '../../results/run-report.ts';
import { reportListener } from '../../sources/report-listener.ts';
import type { ReadListener, TopicRead } from '../../sources/source.ts';
import type { Dataflow } from '../dataflow.ts';
import type { Topics } from '../topics.ts';
import { seekOf } from './seek.ts';
import type { SourceInput } from './source-input.ts';

function requireTime({ plan, source }: SourceInput, read: TopicRead): void {
  const index = plan.sources.indexOf(source);
  const rowtime = expressionsOf(plan).find(
    (each) => each.kind === 'field' && each.source === index && each.place.in === 'record' && each.name === 'ROWTIME',
  );
  const window = plan.select.window ?? plan.select.joins.find(({ within }) => within);
  const user = (source.definition.kind === 'STREAM' ? window : undefined) ?? rowtime;
  if (!user || read.timestamped || source.timeField) return;
  const { text } = source.definition.topic;
  const hint = `Name one: CREATE STREAM s WITH (KAFKA_TOPIC='${text}', TIMESTAMP='ts'); then select from s.`;
  throw invalid(`The records of ${text} have no timestamps, and no time field is chosen.`, user.span, hint);
}

export interface ReadSettings {
  readonly topics: Topics;
  readonly range: ReadRange;
  readonly currentState: boolean;
  readonly report: RunReport;
  readonly askAboveBytes: number | undefined;
}

/** Opens a read for each of a dataflow's topics, and on a restart opens them at the same positions. */
export class TopicReads {
  private readonly settings: ReadSettings;
  private readonly notices = new Set<string>();
  private reads: readonly TopicRead[] | undefined;

  constructor(settings: ReadSettings) {
    this.settings = settings;
  }

  async open(dataflow: Dataflow, canRestart: () => boolean, signal: AbortSignal): Promise<readonly TopicRead[]> {
    const { topics, currentState, report, askAboveBytes } = this.settings;
    for (const text of this.notices) report.setNotice(text, text);
    const opening = dataflow.topicInputs.map(async ({ input, isLookup }, index) => {
      const { definition } = input.source;
      const isFirst = isLookup && currentState;
      const range = definition.kind === 'TABLE' || isLookup ? this.tableRange(isFirst) : this.settings.range;
      const seek = input.plan.sources.length === 1 && definition.kind === 'STREAM' ? seekOf(input.plan) : undefined;
      const request = {
        topic: await topics.find(definition.topic),
        range,
        seek,
        askAboveBytes,
        listener: this.listener(),
      };
      const decoding = topics.decoding(request.topic, definition, input.sample);
      const waitsForRegistry = range.to.kind === 'live' ? request.listener : undefined;
      const read =
        (await this.reads?.[index]?.again(signal)) ??
        decoding.apply(await topics.read(request, signal), definition, waitsForRegistry);
      requireTime(input, read);
      const byTime = dataflow.mergesByEventTime ? 'event time' : 'timestamp';
      const merge = isFirst ? 'first' : dataflow.ordered ? byTime : 'none';
      input.attach({ read, range, merge, canRestart });
      return read;
    });
    this.reads = await Promise.all(opening);
    return this.reads;
  }

  /** A table always loads from its start. */
  private tableRange(isCurrent: boolean): ReadRange {
    const { to } = this.settings.range;
    const keepsEnd = to.kind === 'live' || (to.kind === 'time' && !isCurrent);
    return { from: { kind: 'start' }, to: keepsEnd ? to : { kind: 'present' } };
  }

  /** Keeps the notices, as a restart clears the report's and the reads do not repeat them. */
  private listener(): ReadListener {
    const listener = reportListener(this.settings.report);
    return {
      ...listener,
      notice: (text) => {
        this.notices.add(text);
        listener.notice(text);
      },
    };
  }
}
