import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { RiffleError } from '../../../shared/errors.ts';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import { howToSet } from '../settings.ts';
import { CHUNK_BYTES } from './input.ts';

/** Below this, no growth does harm. */
const HARMLESS_BYTES = 64 * 1024 * 1024;

export async function* gunzipped(chunks: AsyncIterable<Buffer>, label: string): AsyncGenerator<Buffer> {
  const gunzip = createGunzip({ chunkSize: CHUNK_BYTES / 4 });
  let size = 0;
  try {
    // The loop hears of any error.
    for await (const chunk of pipeline(chunks, gunzip, () => {})) {
      size += chunk.length;
      if (size > HARMLESS_BYTES && size > gunzip.bytesWritten * LIMITS.gzipGrowth.max) {
        throw limitError('gzipGrowth', label, { hint: 'If you trust it, unpack it and query the result.' });
      }
      yield chunk;
    }
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (!String(code).startsWith('Z_')) throw error;
    throw new RiffleError('CORRUPT_DATA', `${label} is a damaged gzip file: ${message}.`, {
      hint: 'Copy or download it again.',
    });
  }
}

/** The standard name for a label such as `latin1`. */
export function encodingNamed(name: string): string {
  try {
    return new TextDecoder(name).encoding;
  } catch {
    throw new RiffleError('INVALID_SETTINGS', `There is no encoding named "${name}".`, {
      hint: 'Some common ones are utf-8, utf-16le, windows-1252 and shift_jis.',
    });
  }
}

export async function* asUtf8(chunks: AsyncIterable<Buffer>, encoding: string, label: string): AsyncGenerator<Buffer> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  const decode = (chunk?: Buffer): Buffer => {
    try {
      return Buffer.from(decoder.decode(chunk, { stream: chunk !== undefined }));
    } catch {
      throw new RiffleError('FILE', `${label} is not valid ${encoding} text.`, { hint: howToSet('encoding') });
    }
  };
  for await (const chunk of chunks) {
    const text = decode(chunk);
    if (text.length > 0) yield text;
  }
  decode();
}
