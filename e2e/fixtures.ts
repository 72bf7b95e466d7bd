import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { type JavaClient, startJavaClient } from '../electron/kafka/testing/java-client.ts';
import type { LaunchOptions } from './launch.ts';
import { Riffle } from './pages/riffle.ts';

export { expect };

export const BROKER = process.env.RIFFLE_TEST_KAFKA ?? '';

interface Fixtures {
  /** Empty, and removed afterwards. */
  folder: string;
  /** Opens the app on this test's own profile; a second call is a restart. */
  open: (env?: LaunchOptions['env']) => Promise<Riffle>;
  riffle: Riffle;
  /** An empty folder within `folder`, to give the app as its `TMPDIR`. */
  temporary: string;
  /** A name that no topic has yet. */
  topic: string;
  kafka: JavaClient;
}

export const test = base.extend<Fixtures, { javaClient: JavaClient | undefined }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  folder: async ({}, use) => {
    const folder = await mkdtemp(join(tmpdir(), 'riffle-e2e-'));
    await use(folder);
    await rm(folder, { recursive: true, force: true });
  },
  open: async ({ folder }, use) => {
    const opened: Riffle[] = [];
    await use(async (env) => {
      await opened.at(-1)?.quit();
      const riffle = await Riffle.open(join(folder, 'profile'), env);
      opened.push(riffle);
      return riffle;
    });
    await opened.at(-1)?.quit();
    expect(opened.flatMap((riffle) => riffle.pageErrors)).toEqual([]);
  },
  riffle: async ({ open }, use) => use(await open()),
  temporary: async ({ folder }, use) => use(await mkdtemp(join(folder, 'tmp-'))),
  // biome-ignore lint/correctness/noEmptyPattern: as above
  topic: async ({}, use) => use(`e2e_${crypto.randomUUID().slice(0, 8)}`),
  // A skip in the worker's fixture would reach only the first test, and leave the rest passing unrun.
  kafka: async ({ javaClient }, use) => {
    if (javaClient) await use(javaClient);
    else base.skip(true, 'There is no Kafka broker: install Java and Maven.');
  },
  javaClient: [
    // biome-ignore lint/correctness/noEmptyPattern: as above
    async ({}, use) => {
      const client = BROKER ? await startJavaClient(BROKER) : undefined;
      await use(client);
      await client?.close();
    },
    { scope: 'worker' },
  ],
});
