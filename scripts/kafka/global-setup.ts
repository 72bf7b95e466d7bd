import { startBroker } from './broker.ts';

/** For Vitest and Playwright alike: tests find a broker at RIFFLE_TEST_KAFKA, started here unless one is named. */
export default async function provideBroker(): Promise<(() => Promise<void>) | undefined> {
  if (process.env.RIFFLE_TEST_KAFKA) return undefined;
  const broker = await startBroker({ secured: true });
  process.env.RIFFLE_TEST_KAFKA = broker.address;
  return broker.stop;
}
