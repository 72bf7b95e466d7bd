import type { SchemaFile, Side } from '../../shared/decoding.ts';
import { RiffleError } from '../../shared/errors.ts';
import type { SqlType } from '../../shared/types.ts';
import type { Codec } from '../serdes/codec.ts';
import { JsonOutput } from '../serdes/json/output.ts';
import { Undecodable } from '../serdes/undecodable.ts';
import { attempt, BaseDecoder, decodeWhole } from './base-decoder.ts';
import type { Payload } from './payloads.ts';
import { messageOf, SchemaReader } from './schema-reader.ts';

function chosenCodec({ compiled }: SchemaReader, { name, message }: SchemaFile): Codec {
  if (message === undefined) return compiled.codec();
  const found = compiled.messages.find((candidate) => candidate.name === message);
  if (found) return compiled.codec(found.indexes);
  const hint = `It has ${compiled.messages.map((candidate) => candidate.name).join(', ') || 'none'}.`;
  throw new RiffleError('INVALID_SCHEMA', `${name} has no message "${message}".`, { hint });
}

/** Reads payloads by a schema from a file, whether they are bare or framed for a registry. */
export class FileDecoder extends BaseDecoder {
  readonly kind = 'file';
  private readonly reader: SchemaReader;
  private readonly codec: Codec;
  /** Only in Avro can a bare payload begin as a framed one does. The sample then says which to try first. */
  private bareFirst = false;

  static async open(side: Side, choice: SchemaFile, sample: readonly Payload[]): Promise<FileDecoder> {
    const reader = await SchemaReader.compile(choice.schema);
    const decoder = new FileDecoder(side, reader, chosenCodec(reader, choice));
    if (reader.format === 'avro') decoder.chooseFraming(sample);
    if (choice.message !== undefined) decoder.standInForSampledMessage(sample);
    return decoder;
  }

  private constructor(side: Side, reader: SchemaReader, codec: Codec) {
    super(side);
    this.reader = reader;
    this.codec = codec;
    this.format = reader.format;
  }

  protected write(payload: Payload, output: JsonOutput): SqlType {
    if (this.format !== 'avro' || payload.header || payload.schemaId === undefined) return this.framed(payload, output);
    const first = attempt(output, () => (this.bareFirst ? this.bare(payload, output) : this.framed(payload, output)));
    if (!(first instanceof Undecodable)) return first;
    this.schemaId = undefined;
    const second = attempt(output, () => (this.bareFirst ? this.framed(payload, output) : this.bare(payload, output)));
    if (second instanceof Undecodable) throw first;
    return second;
  }

  private bare(payload: Payload, output: JsonOutput): SqlType {
    return decodeWhole(this.codec, payload, payload.start, output);
  }

  private framed(payload: Payload, output: JsonOutput): SqlType {
    const id = payload.schemaId;
    this.schemaId = id;
    return id === undefined ? this.bare(payload, output) : this.reader.write(payload, id, output);
  }

  private chooseFraming(sample: readonly Payload[]): void {
    const output = new JsonOutput();
    const fitting = (write: (payload: Payload) => SqlType): number =>
      sample.filter((payload) => {
        output.length = 0;
        return !(attempt(output, () => write(payload)) instanceof Undecodable);
      }).length;
    const mayAllBeFramed = sample.every(({ schemaId }) => schemaId !== undefined);
    const lead = fitting((payload) => this.bare(payload, output)) - fitting((payload) => this.framed(payload, output));
    this.bareFirst = lead > 0 || (lead === 0 && !mayAllBeFramed);
  }

  /**
   * A file need not list its messages in the registered order, so where the sample's indexes name just one, the user's
   * choice stands for it. A topic of several messages goes by its indexes.
   */
  private standInForSampledMessage(sample: readonly Payload[]): void {
    const output = new JsonOutput();
    const paths = new Map<string, readonly number[]>();
    for (const payload of sample) {
      const id = payload.schemaId;
      const found = id === undefined ? undefined : attempt(output, () => messageOf(payload, id));
      if (found && !(found instanceof Undecodable)) paths.set(found.indexes.join(), found.indexes);
    }
    const [only, another] = paths.values();
    if (only && !another) this.reader.redirect(only, this.codec);
  }
}
