import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cachedFolder } from '../cache.ts';
import { hasCommand, run, SetupError, say } from '../commands.ts';

const HERE = fileURLToPath(new URL('.', import.meta.url));

/** Why no broker can be started on this machine, if so. */
function brokerObstacle(): string | undefined {
  const missing = ['java', 'mvn'].filter((command) => !hasCommand(command));
  if (missing.length === 0) return undefined;
  return `The Kafka broker needs a JDK (17 or later) and Maven, and PATH has no ${missing.join(' or ')}.`;
}

/** Why the tests that use the broker cannot run, if so. They also need `kcat`, which only on Linux can be seen to. */
export function kafkaTestsObstacle(): string | undefined {
  const lacksKcat = process.platform !== 'linux' && !hasCommand('kcat');
  return brokerObstacle() ?? (lacksKcat ? 'The tests on Kafka need kcat, and PATH has none.' : undefined);
}

/** Apache Kafka's server, clients and tools, as a value for `java -cp`. Maven fetches them the first time. */
async function kafkaClasspath(): Promise<string> {
  const obstacle = brokerObstacle();
  if (obstacle) throw new SetupError(obstacle);

  const pomDigest = createHash('sha256')
    .update(readFileSync(join(HERE, 'pom.xml')))
    .digest('hex');
  const jars = await cachedFolder(`kafka-${pomDigest.slice(0, 12)}`, async (folder) => {
    say('Fetching Apache Kafka with Maven. This happens once.');
    // On Windows mvn is a batch file and needs a shell, so the path travels in the environment, past its quoting rules.
    await run('mvn', ['--batch-mode', '--quiet', '--strict-checksums', 'dependency:copy-dependencies'], {
      cwd: HERE,
      env: { ...process.env, RIFFLE_KAFKA_JARS: folder },
      shell: process.platform === 'win32',
    });
  });
  return join(jars, '*');
}

/** The arguments for `java` that come before a class or a source file that uses Kafka. Only warnings are logged. */
export async function kafkaJavaArgs(): Promise<string[]> {
  return ['-cp', await kafkaClasspath(), `-Dlog4j2.configurationFile=${join(HERE, 'log4j2.properties')}`];
}
