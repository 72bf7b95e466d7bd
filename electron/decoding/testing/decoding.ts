import type { DecoderChoice, Side } from '../../../shared/decoding.ts';
import type { Registry } from '../../registry/registry.ts';
import { testSignal } from '../../registry/testing/double.ts';
import { batchOf } from '../../sources/batch-of.ts';
import type { RecordHeader } from '../../sources/record-batch.ts';
import { openDecoders } from '../open.ts';

export type Given = string | Buffer | null | { readonly bytes: Buffer | null; readonly headers: RecordHeader[] };

export const hex = (text: string) => Buffer.from(text.replaceAll(' ', ''), 'hex');

export const bytesCell = (bytes: Buffer) => ({ kind: 'bytes', hex: bytes.toString('hex') });

export const jsonCell = (text: string) => ({ kind: 'json', text });

/** Laid out here, so that the tests do not lean on Riffle's own framing. */
export const framed = (id: number, rest: string) => hex(`00 ${id.toString(16).padStart(8, '0')} ${rest}`);

export const int64 = (value: bigint | number) => hex(BigInt.asUintN(64, BigInt(value)).toString(16).padStart(16, '0'));

export function batchWith(side: Side, payloads: readonly Given[]) {
  const records = payloads.map((given) => {
    const { bytes, headers } =
      given === null || typeof given === 'string' || Buffer.isBuffer(given) ? { bytes: given, headers: [] } : given;
    return { key: null, value: null, [side]: bytes === null ? null : Buffer.from(bytes), headers };
  });
  return batchOf(0, 0n, records);
}

interface Options {
  readonly side?: Side;
  readonly choice?: DecoderChoice;
  readonly registry?: Registry;
}

/** The decoder of one side of the topic `t`, and a function that decodes payloads by it: by default the sample. */
export async function decoderFor(
  sample: readonly Given[],
  { side = 'value', choice = { kind: 'auto' }, registry }: Options = {},
) {
  const decoders = { key: choice, value: choice };
  const opened = await openDecoders({
    topic: 't',
    decoders,
    registry,
    sample: [batchWith(side, sample)],
    signal: testSignal(),
  });
  const decoder = opened[side];
  async function read(payloads = sample) {
    const batch = batchWith(side, payloads);
    await decoder.prepare(batch);
    return payloads.map((_, index) => decoder.decode(batch, index));
  }
  const cells = async (payloads = sample) => (await read(payloads)).map(({ cell }) => cell);
  return { decoder, read, cells };
}

export async function decodeAll(payloads: readonly Given[], options?: Options) {
  return (await decoderFor(payloads, options)).read();
}
