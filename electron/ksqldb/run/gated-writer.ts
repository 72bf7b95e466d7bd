import type { KsqlDbServer } from '../server.ts';
import type { ServerWriter } from './writer.ts';

/** A script's next write comes sooner than this, so its thousand inserts are told of once. */
const LULL_MS = 100;

interface Gate {
  /** Throws unless writes are allowed. Gives the signal that aborts when they no longer are. */
  permit(): AbortSignal | undefined;
  open(): Promise<KsqlDbServer>;
  /** The server may have changed. */
  onWrite(): void;
}

/** One run's way to write. Once the switch has been off it stays shut, as the connection may lead elsewhere by then. */
export function gatedWriter(gate: Gate, ended: AbortSignal): ServerWriter {
  let off: AbortSignal | undefined;
  let opened: Promise<KsqlDbServer> | undefined;
  let lull: NodeJS.Timeout | undefined;
  const permit = async (): Promise<void> => {
    off?.throwIfAborted();
    off = gate.permit();
  };
  return {
    permit,
    async execute(statement, settings) {
      opened ??= gate.open();
      const server = await opened;
      await permit();
      clearTimeout(lull);
      try {
        return await server.execute(statement, settings, ended);
      } finally {
        lull = setTimeout(gate.onWrite, LULL_MS);
      }
    },
  };
}
