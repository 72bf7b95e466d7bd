import type { Cell } from '../../shared/cell.ts';
import type { FieldInfo } from '../../shared/connections.ts';
import { GUESSED_FORMATS } from '../../shared/ksql/check/declare.ts';
import { HOLDS, type Shape } from '../../shared/ksql/check/shape.ts';
import { quoteIdentifier } from '../../shared/ksql/printer.ts';
import type { QueryRequest } from '../../shared/run.ts';
import { eventTimeOf } from '../../shared/values/event-time.ts';
import type { ScalarObserver } from '../serdes/json/sample.ts';
import type { Source } from '../sources/source.ts';
import type { RequestText } from './request-statements.ts';
import { Sample, Samples } from './sample.ts';
import { prepareScript, readScript } from './script.ts';
import { realSourcesOf, Topics } from './topics.ts';

const PLAUSIBLE_EPOCHS = { from: Date.UTC(2000, 0), to: Date.UTC(2100, 0) };

function isTime(cell: Cell): boolean {
  const time = eventTimeOf(cell);
  return time >= PLAUSIBLE_EPOCHS.from && time < PLAUSIBLE_EPOCHS.to;
}

function fieldsIn(parent: Shape, prefix: string, holdsTime: ReadonlyMap<Shape, boolean>): FieldInfo[] {
  return [...parent.members].flatMap(([name, shape]) => {
    const path = prefix + quoteIdentifier(name);
    if (shape.kinds === HOLDS.object) return fieldsIn(shape, `${path}->`, holdsTime);
    return { path, type: shape.shownType, holdsTime: holdsTime.get(shape) ?? false };
  });
}

/** The newest records of a topic. */
export async function sampleTopic(
  topic: string,
  source: Source,
  signal: AbortSignal,
  { decoders, onScalar }: { decoders?: QueryRequest['decoders']; onScalar?: ScalarObserver } = {},
): Promise<Sample> {
  const sample = new Sample();
  const topics = new Topics(source, signal, decoders);
  const spelt = await topics.find({ text: topic, quoted: false, span: { start: 0, end: 0 } });
  await topics.sample(spelt, GUESSED_FORMATS, { from: { kind: 'end' } }, sample, { onScalar });
  return sample;
}

/** The fields in the newest records of the first topic that a query reads. */
export async function sampleFields(
  query: RequestText & Pick<QueryRequest, 'decoders'>,
  source: Source,
  signal: AbortSignal,
): Promise<FieldInfo[]> {
  await prepareScript(query);
  const { last, catalog } = readScript(query, new Samples().environment(false));
  const select = last.kind === 'select' ? last : 'query' in last ? last.query : undefined;
  const name = select ? realSourcesOf(select, catalog)[0] : last.kind === 'createSource' ? last.name : undefined;
  if (!name) return [];
  const holdsTime = new Map<Shape, boolean>();
  const onScalar: ScalarObserver = (shape, cell) => {
    if (cell !== null) holdsTime.set(shape, (holdsTime.get(shape) ?? true) && isTime(cell));
  };
  const sample = await sampleTopic(catalog.topicOf(name).text, source, signal, { decoders: query.decoders, onScalar });
  return fieldsIn(sample.shape, '', holdsTime);
}
