import { isUtf8 } from 'node:buffer';
import { RiffleError } from '../../shared/errors.ts';

/** The text of a user's file, without its byte order mark. A zero byte is valid UTF-8, but tells of UTF-16. */
export function fileText(bytes: Buffer, path: string, hint = 'Save it as UTF-8.'): string {
  if (isUtf8(bytes) && !bytes.includes(0)) return new TextDecoder().decode(bytes);
  throw new RiffleError('FILE', `${path} is not UTF-8 text.`, { hint });
}
