import { getSystemErrorMap } from 'node:util';
import { RiffleError } from '../../shared/errors.ts';

const FREE_SPACE = 'Free some space on that disk.';
const CHECK_PERMISSIONS = 'Check the permissions of the file and its folder.';

const HINTS: Readonly<Record<string, string>> = {
  ENOSPC: FREE_SPACE,
  EDQUOT: FREE_SPACE,
  EFBIG: 'Use a disk that takes a file of this size, or save less.',
  EACCES: CHECK_PERMISSIONS,
  // Windows answers so when a file is to be replaced while another program, such as Excel, has it open.
  EPERM:
    process.platform === 'win32'
      ? 'Close any program that has the file open, and check its permissions.'
      : CHECK_PERMISSIONS,
  EROFS: 'Use a disk that can be written to.',
  EBUSY: 'Close the program that has the file open.',
};

/** `action` completes "Could not …": "save orders.csv". */
export function fileError(action: string, cause: unknown): RiffleError {
  if (cause instanceof RiffleError) return cause;
  const { errno = 0, code = '', message } = cause as NodeJS.ErrnoException;
  // Node's own message would name a system call and a temporary file.
  const reason = getSystemErrorMap().get(errno)?.[1] ?? message;
  const hint = HINTS[code] ?? 'Check the path, and that its disk is connected.';
  return new RiffleError('FILE', `Could not ${action}: ${reason}.`, { hint, cause });
}
