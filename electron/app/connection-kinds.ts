import type { ConnectionCheck } from '../../shared/connection-check.ts';
import type { ConnectionSettings, SettingsOf } from '../../shared/connection-kinds.ts';
import type { Secrets } from '../../shared/kafka-settings.ts';
import { watchCluster } from '../kafka/cluster-watch.ts';
import { parseServers } from '../registry/servers.ts';

export type Access<Settings = ConnectionSettings> = Settings & { readonly secrets?: Secrets };

/** How main reaches a kind of connection. Its client loads on first use. */
interface Driver<Settings> {
  /** Refuses what could never connect, and contacts nothing. */
  validate(settings: Settings): Promise<void>;
  check(access: Access<Settings>, signal: AbortSignal): Promise<ConnectionCheck>;
  /** Tells when the same settings come to lead to another cluster. */
  watch?(access: Access<Settings>, onAnotherCluster: () => void): void;
}

async function validateUrl({ url }: { url: string }): Promise<void> {
  (await import('../network/address.ts')).parseHttpUrl(url, "The server's URL");
}

const DRIVERS: { [Kind in ConnectionSettings['kind']]: Driver<SettingsOf<Kind>> } = {
  kafka: {
    async validate(settings) {
      (await import('../kafka/client/route.ts')).validateAccess(settings);
      if (settings.registry) parseServers(settings.registry, undefined);
    },
    check: async (access, signal) => (await import('../kafka/check.ts')).checkKafka(access, signal),
    watch: watchCluster,
  },
  ksqldb: {
    validate: validateUrl,
    check: async (access, signal) => (await import('../ksqldb/client/check.ts')).checkKsqlDb(access, signal),
  },
  feldera: {
    validate: validateUrl,
    check: async (access, signal) => (await import('../feldera/client/check.ts')).checkFeldera(access, signal),
  },
  kurrent: {
    validate: async (settings) => void (await import('../kurrent/seeds.ts')).parseSeeds(settings),
    check: async (access, signal) => (await import('../kurrent/check.ts')).checkKurrent(access, signal),
  },
};

export function driverOf({ kind }: ConnectionSettings): Driver<ConnectionSettings> {
  return DRIVERS[kind];
}
