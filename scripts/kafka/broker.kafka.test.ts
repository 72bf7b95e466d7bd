import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { startBroker } from './broker.ts';

const address = process.env.RIFFLE_TEST_KAFKA ?? '';

it('gives tests a broker that advertises the address they were given', () => {
  const metadata = JSON.parse(execFileSync('kcat', ['-b', address, '-L', '-J'], { encoding: 'utf8' }));
  expect(metadata.brokers).toContainEqual(expect.objectContaining({ name: address }));
});

it("quotes Kafka's own complaint when it cannot start", async () => {
  await expect(startBroker({ properties: { 'node.id': 'first' } })).rejects.toThrow(
    /did not start.*Invalid value first/s,
  );
});
