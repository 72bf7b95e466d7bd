import { isDeepStrictEqual } from 'node:util';
import type { SchemaText } from '../../shared/decoding.ts';
import { RiffleError, toErrorInfo } from '../../shared/errors.ts';
import { limitError } from '../../shared/limits.ts';
import type { Origin, TopicPlace } from '../../shared/produce.ts';
import { isBelievable } from '../decoding/guess.ts';
import type { SchemaId } from '../registry/framing.ts';
import { JsonOutput } from '../serdes/json/output.ts';
import { Undecodable } from '../serdes/undecodable.ts';
import type { Clusters } from './clusters.ts';
import { ownFraming } from './encoders.ts';
import type { SchemaIds } from './schema-ids.ts';

const KEEP_IDS =
  "Records keep their bytes, so the destination's registry must have the same schema under the same id. Import it there with that id, or choose another destination.";

/** One side of the journey. */
interface End {
  readonly name: string;
  /** Absent without a registry. Gives nothing for an id that the registry does not have. */
  readonly lookUp?: (id: SchemaId) => Promise<SchemaText | undefined>;
}

/** Fails unless each schema id means at the destination what it meant where the records were read. */
export async function checkSchemaIds(
  clusters: Clusters,
  ids: SchemaIds,
  { origin, to, headerDropped }: { origin: Origin; to: TopicPlace; headerDropped?: boolean },
  signal: AbortSignal,
): Promise<void> {
  if (origin.connectionId === to.connectionId) return;
  const { side } = ids;
  const saidPlain = origin.plain.includes(side);
  const subjectOf = (id: SchemaId): string => `Schema id ${id} in the ${side}`;
  const refusal = (message: string, hint = KEEP_IDS): RiffleError =>
    new RiffleError('WRITE_REFUSED', message, { hint });
  const ifPlain = `If the ${side} holds no schema ids, choose its decoder in the browser, such as Hex.`;

  function endAt({ connectionId, topic }: TopicPlace): End {
    const [name, registry] = [clusters.name(connectionId), clusters.registry(connectionId)];
    if (!registry) return { name };
    const lookUp = (id: SchemaId): Promise<SchemaText | undefined> =>
      registry.schema(id, `${topic}-${side}`, signal).catch((error: unknown) => {
        signal.throwIfAborted();
        const { code, message, hint } = toErrorInfo(error);
        if (code === 'UNKNOWN_SCHEMA') return undefined;
        throw new RiffleError('REGISTRY', `${subjectOf(id)} cannot be checked at ${name}. ${message}`, { hint });
      });
    return { name, lookUp };
  }
  const [source, destination] = [endAt(origin), endAt(to)];

  async function compare(id: SchemaId, meant: SchemaText | undefined): Promise<void> {
    if (!destination.lookUp) {
      const message = `${subjectOf(id)} means nothing at ${destination.name}, which has no schema registry.`;
      throw refusal(message, `Add its registry to that connection. ${meant ? '' : ifPlain}`.trim());
    }
    const found = await destination.lookUp(id);
    if (!found) throw refusal(`${subjectOf(id)} is not in the registry of ${destination.name}.`);
    // A GUID is a digest of its schema.
    if (typeof id === 'string') return;
    if (!meant) {
      const lack = source.lookUp ? 'whose registry does not have it' : 'which has no schema registry';
      const message = `${subjectOf(id)} is ${describe(found)} at ${destination.name}, and cannot be compared with ${source.name}, ${lack}.`;
      throw refusal(message, `Give ${source.name} the registry that its records were written with. ${ifPlain}`);
    }
    if (isSame(meant, found)) return;
    const [here, there] = [describe(meant), describe(found)];
    const other = here === there ? 'another schema of that kind and name' : there;
    throw refusal(`${subjectOf(id)} is ${here} at ${source.name}, but ${other} at ${destination.name}.`);
  }

  async function checkPrefix(id: SchemaId, numberSized: readonly Buffer[] | undefined): Promise<void> {
    if (numberSized && saidPlain) return;
    if (!isBelievable(id) && !ids.mostlyPrefixed) return;
    const meant = await source.lookUp?.(id);
    if (numberSized && !(meant && (await decodesWholly(meant, numberSized)))) return;
    if (meant) return compare(id, meant);
    if (saidPlain || !ids.mostlyPrefixed) return;
    // What its own registry does not know does harm only where it would be taken for a schema.
    if (!source.lookUp || (await destination.lookUp?.(id))) return compare(id, undefined);
  }

  if (!headerDropped) for (const id of ids.inHeaders) await compare(id, await source.lookUp?.(id));
  if (ids.areNumbers || (ids.overflowed && saidPlain)) return;
  if (ids.overflowed) {
    throw limitError('resentSchemaIds', `What the ${side}s name`, { hint: ifPlain });
  }
  for (const [id, numberSized] of ids.inPrefixes) await checkPrefix(id, numberSized);
}

/** A number's bytes rarely are a payload of the schema that they seem to name, with none left over. */
async function decodesWholly(schema: SchemaText, payloads: readonly Buffer[]): Promise<boolean> {
  for (const payload of payloads) {
    try {
      const { codec, frame } = await ownFraming(schema, payload);
      if (codec.decode(payload, frame.length, payload.length, new JsonOutput()) < payload.length) return false;
    } catch (error) {
      if (error instanceof Undecodable) return false;
      throw error;
    }
  }
  return true;
}

function isSame(a: SchemaText, b: SchemaText): boolean {
  const read = (text: string): unknown => (a.type === 'PROTOBUF' ? text.match(/\w+|\S/g) : JSON.parse(text));
  const meaning = ({ text, references }: SchemaText): unknown => [
    read(text),
    new Map(references.map((reference) => [reference.name, read(reference.text)])),
  ];
  return a.type === b.type && isDeepStrictEqual(meaning(a), meaning(b));
}

const TYPE_NAMES = { AVRO: 'the Avro schema', PROTOBUF: 'the Protobuf schema', JSON: 'the JSON Schema' };
const NAMED_BY = {
  AVRO: /"name"\s*:\s*"([^"]+)"|^"(\w+)"$/,
  PROTOBUF: /\bmessage\s+(\w+)/,
  JSON: /"title"\s*:\s*"([^"]+)"/,
};

function describe({ type, text }: SchemaText): string {
  const name = NAMED_BY[type].exec(text)?.slice(1).join('');
  return `${TYPE_NAMES[type]} ${name ? `"${name}"` : 'without a name'}`;
}
