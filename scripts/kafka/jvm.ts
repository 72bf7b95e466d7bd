import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { exitStatus, SetupError } from '../commands.ts';

const LAUNCHER = fileURLToPath(new URL('Broker.java', import.meta.url));
// A broker mostly copies bytes in the kernel: the optimising compiler would only take CPU from what is being tested.
const JVM_OPTIONS = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-XX:-UsePerfData'];
const START_TIMEOUT_MS = 180_000;
const LOG_TAIL_CHARS = 8000;

/** One life of a broker's process. */
export interface Jvm {
  readonly ready: Promise<void>;
  /** Resolves to the last of its log. */
  readonly ended: Promise<string>;
  kill(): void;
}

/** Runs the broker whose `server.properties` lie in `folder`. */
export function launchJvm(folder: string, javaArgs: readonly string[], clusterId: string): Jvm {
  const java = spawn('java', [...JVM_OPTIONS, ...javaArgs, LAUNCHER, 'server.properties', clusterId], { cwd: folder });
  const kill = (): void => void java.kill('SIGKILL');
  let log = '';
  java.stderr.setEncoding('utf8').on('data', (text: string) => {
    log = (log + text).slice(-LOG_TAIL_CHARS);
  });
  const ended = exitStatus(java).then(() => log);

  async function untilReady(): Promise<void> {
    for await (const line of createInterface(java.stdout)) {
      if (line === 'ready') return void java.stdout.resume();
    }
    throw new SetupError(`Kafka did not start. It needs a JDK, 17 or later. Its log ends:\n${await ended}`);
  }
  const deadline = setTimeout(kill, START_TIMEOUT_MS);
  return { ready: untilReady().finally(() => clearTimeout(deadline)), ended, kill };
}
