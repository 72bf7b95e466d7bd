import type { RiffleError } from '../../../shared/errors.ts';
import type { Entity, RequestSettings } from '../server.ts';

/** Takes the statements that may change a server. In the app it is main's, behind "Allow writes". */
export interface ServerWriter {
  /** Fails with WRITES_OFF unless writes are allowed. */
  permit(): Promise<void>;
  execute(statement: string, settings: RequestSettings): Promise<readonly Entity[]>;
}

export function refusingServerWriter(reason: RiffleError): ServerWriter {
  const refuse = (): Promise<never> => Promise.reject(reason);
  return { permit: refuse, execute: refuse };
}
