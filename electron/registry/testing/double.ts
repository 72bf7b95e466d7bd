import { onTestFinished } from 'vitest';
import { type RegistryDoubleOptions, startRegistryDouble } from '../../../e2e/doubles/registry.ts';
import type { KafkaAccess, RegistrySettings } from '../../../shared/kafka-settings.ts';
import { openRegistry } from '../client.ts';
import type { Registry } from '../registry.ts';

export function clientOf(registry: RegistrySettings, more: Partial<KafkaAccess> = {}) {
  return openRegistry({ kind: 'kafka', bootstrap: 'unused:9092', registry, ...more }) as Registry;
}

/** A double that lasts as long as the calling test, and a client of it. */
export async function registryForTest(options?: RegistryDoubleOptions) {
  const double = await startRegistryDouble(options);
  onTestFinished(() => double.stop());
  return { double, registry: clientOf({ url: double.url }) };
}

export function testSignal() {
  const ended = new AbortController();
  onTestFinished(() => ended.abort());
  return ended.signal;
}
