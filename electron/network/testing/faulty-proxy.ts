import { connect, createServer, type Socket } from 'node:net';
import { onTestFinished, vi } from 'vitest';
import { listen } from '../../kafka/testing/proxy.ts';

/** After that many of the server's bytes, on one connection. */
export interface Fault {
  readonly after: number;
  readonly kind: 'cut' | 'stall' | 'rubbish';
}

const RUBBISH = Buffer.from('\0\xff<html>}]\r\n'.repeat(20), 'latin1');

/** Stands before a double on loopback. Each new connection takes the next of `faults`, if there is one. */
export async function faultyProxy(target: string) {
  const { port } = new URL(target.includes('//') ? target : `tcp://${target}`);
  const faults: (Fault | undefined)[] = [];
  const held: (() => void)[] = [];
  let isFrozen = false;
  const listener = await listen(createServer({ noDelay: true }, relay));

  function relay(client: Socket) {
    const server = connect({ host: '127.0.0.1', port: Number(port), noDelay: true }).on('error', () => {});
    const fault = faults.shift();
    let left = fault?.after ?? Number.POSITIVE_INFINITY;
    const unlessFrozen = (pass: () => void) => (isFrozen ? held.push(pass) : pass());
    client.on('close', () => server.destroy()).pipe(server);
    server.on('close', () => left >= 0 && unlessFrozen(() => client.end()));
    server.on('data', (bytes: Buffer) =>
      unlessFrozen(() => {
        if (left < 0) return;
        client.write(bytes.subarray(0, left));
        left -= bytes.length;
        if (left >= 0) return;
        proxy.struck++;
        if (fault?.kind !== 'stall') client.end(fault?.kind === 'rubbish' ? RUBBISH : '');
      }),
    );
  }

  const proxy = {
    ...listener,
    url: `http://${listener.address}`,
    faults,
    /** How many faults have come about. */
    struck: 0,
    /** As a server that hangs: connections are taken, and nothing comes back. */
    freeze() {
      isFrozen = true;
    },
    thaw() {
      isFrozen = false;
      for (const pass of held.splice(0)) pass();
    },
  };
  return proxy;
}

/** Takes over the intervals by which silence is timed. The result lets five seconds pass for them, and then real sockets move. */
export function silenceClock() {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const tick = async () => {
    vi.advanceTimersByTime(5000);
    await new Promise((resolve) => setTimeout(resolve, 5));
  };
  return {
    tick,
    async tickUntil(done: () => unknown) {
      for (let ticks = 0; !done(); ticks++) {
        if (ticks > 500) throw new Error('The silence was never noticed.');
        await tick();
      }
    },
  };
}

/** As `vi.waitUntil`, which would move a faked clock on. */
export async function until(done: () => unknown) {
  while (!done()) await new Promise((resolve) => setTimeout(resolve, 2));
}
