import { spawn } from 'node:child_process';
import { createReadStream } from 'node:fs';
import { open, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { exitStatus, SetupError, say } from '../scripts/commands.ts';
import { temporaryFolder } from '../scripts/temporary.ts';
import { digestLines } from './answer.ts';
import { type Contender, shellLine } from './contenders.ts';

export interface Measurement {
  readonly name: string;
  /** One for each round. */
  readonly seconds: number[];
  answer: string;
  /** The most of any round. 0 for a command that does not tell it. */
  peakMiB: number;
}

const OUTPUT = join(temporaryFolder('bench'), 'output');

/** The contenders take turns, each round in the opposite order, so that a machine's drift favours none. */
export async function measure(contenders: readonly Contender[], rounds: number): Promise<Measurement[]> {
  const entries = contenders.map((contender) => {
    const measurement: Measurement = { name: contender.name, seconds: [], answer: '', peakMiB: 0 };
    return { contender, measurement, bytes: 0 };
  });

  for (let round = 0; round < rounds; round++) {
    for (const entry of round % 2 === 0 ? entries : entries.toReversed()) {
      const { contender, measurement } = entry;
      if (contender.slow && round > 0) continue;
      const { seconds, bytes, peakMiB } = await runOnce(contender);
      measurement.seconds.push(seconds);
      measurement.peakMiB = Math.max(measurement.peakMiB, peakMiB);
      say(`  ${contender.name}: ${seconds.toFixed(2)} s`);

      // A digest can take far longer than the run, so later rounds are held only to the first one's size.
      if (round === 0) {
        entry.bytes = bytes;
        measurement.answer = await digestLines(createInterface(createReadStream(OUTPUT)), contender.answerIn);
      } else if (bytes !== entry.bytes) {
        measurement.answer = `${entry.bytes} bytes in round 1, but ${bytes} in round ${round + 1}`;
      }
    }
  }
  return entries.map(({ measurement }) => measurement);
}

/**
 * Times the whole pipeline, from launch to exit, unless it tells its own time. It writes to a file, so that no reader
 * competes with it.
 */
export async function runOnce(contender: Contender): Promise<{ seconds: number; bytes: number; peakMiB: number }> {
  for (const command of contender.preparation ?? []) await runOnce({ name: contender.name, pipeline: [command] });
  await rm(OUTPUT, { force: true });
  const output = await open(OUTPUT, 'w');
  const line = shellLine(contender);
  // A lone command would replace the shell, and on Linux inherit this process's size as its peak memory.
  const script = `${line}; exit`;
  const started = performance.now();
  // In a process group of its own, so that the whole pipeline can be ended.
  const shell = spawn('bash', ['-o', 'pipefail', '-c', script], {
    stdio: ['ignore', output.fd, 'pipe'],
    detached: true,
  });
  const endPipeline = (): void => {
    if (shell.pid) process.kill(-shell.pid);
  };
  process.once('exit', endPipeline);
  const [status, errors] = await Promise.all([exitStatus(shell), shell.stderr && text(shell.stderr)]);
  const seconds = (performance.now() - started) / 1000;
  process.off('exit', endPipeline);

  const { size } = await output.stat();
  await output.close();
  if (status !== 0) throw new SetupError(`${contender.name} failed with status ${status}:\n  ${line}\n${errors}`);
  const [, peakKiB = 0] = /^Peak memory: (\d+) KiB$/m.exec(errors ?? '') ?? [];
  const [, timed = seconds] = /^Timed: ([\d.E-]+) s$/m.exec(errors ?? '') ?? [];
  return { seconds: Number(timed), bytes: size, peakMiB: Number(peakKiB) / 1024 };
}
