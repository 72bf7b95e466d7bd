import type { KafkaAccess, KafkaSettings } from '../../../shared/kafka-settings.ts';
import { isLoopback } from '../../network/address.ts';
import { loadClientTls } from '../../network/client-tls.ts';
import type { Destination } from '../../network/dial.ts';
import { invalidSettings } from '../../network/failures.ts';
import { parseProxy, type SocksProxy } from '../../network/socks.ts';
import { type Address, formatAddress, parseBootstrap, parseBrokerAddress } from './address.ts';
import { validateSasl } from './sasl/settings.ts';

interface Mapping {
  readonly advertised: Address;
  readonly local: Address;
}

/** Throws for settings that cannot work. It reads no file and contacts nothing. */
export function validateAccess(settings: KafkaSettings): void {
  new Route(settings);
}

function sameEndpoint(a: Address, b: Address): boolean {
  const isUsualLoopback = ({ host }: Address): boolean => ['localhost', '127.0.0.1', '::1'].includes(host);
  return a.port === b.port && (a.host === b.host || (isUsualLoopback(a) && isUsualLoopback(b)));
}

/** How this computer gets to a cluster's brokers. Everything else knows them by the addresses that they advertise. */
export class Route {
  readonly seeds: readonly Address[];
  private readonly access: KafkaAccess;
  private readonly map: readonly Mapping[];
  private readonly proxy: SocksProxy | undefined;

  constructor(access: KafkaAccess) {
    this.access = access;
    this.map = parseMap(access);
    // A bootstrap that is the local end of a port-forward has the certificate of the broker behind it.
    this.seeds = parseBootstrap(access.bootstrap, access).map((seed) =>
      this.mappedTo(seed) ? seed : (this.map.find(({ local }) => sameEndpoint(local, seed))?.advertised ?? seed),
    );
    this.proxy = access.proxy && parseProxy(access.proxy, access.secrets?.proxy);
    validateSasl(access, this.proxy);
  }

  mappedTo(address: Address): Address | undefined {
    return this.map.find(({ advertised }) => formatAddress(advertised) === formatAddress(address))?.local;
  }

  async destination(address: Address): Promise<Destination> {
    const { tls, secrets } = this.access;
    return {
      address: this.mappedTo(address) ?? address,
      serverName: address.host,
      proxy: this.proxy,
      tls: tls && (await loadClientTls(tls, secrets)),
    };
  }

  /** Refuses what can be seen to be wrong before a broker is dialled. `brokers` are all that the cluster has. */
  vet(nodeId: number, address: Address, brokers: ReadonlyMap<number, Address>): void {
    // With TLS a server must first prove its name, and one port may lead to many by that name.
    if (this.access.tls) return;
    const local = this.mappedTo(address);
    const [twin] =
      [...brokers].find(([, other]) => {
        const isAnother = formatAddress(other) !== formatAddress(address);
        return local && isAnother && sameEndpoint(this.mappedTo(other) ?? other, local);
      }) ?? [];
    if (local && twin !== undefined) {
      const message = `The address map sends both broker ${nodeId} and broker ${twin} to ${formatAddress(local)}.`;
      throw invalidSettings(message, 'Give each broker a port-forward of its own.');
    }
    if (this.access.sasl && !local && this.mayBeStranger(address, brokers)) {
      throw invalidSettings(
        `The cluster advertises broker ${nodeId} at ${formatAddress(address)}, where something else may be listening, ` +
          'so the credentials were not sent there.',
        'Map that address to one that reaches the broker. If it is right as it is, add it to the bootstrap list.',
      );
    }
  }

  /**
   * A cluster tells its id only after sign-in. One that is reached from afar or through a port-forward, and
   * advertises "localhost", means its own machine: here, that is whichever program has the port.
   */
  private mayBeStranger(address: Address, brokers: ReadonlyMap<number, Address>): boolean {
    const isSeed = (broker: Address): boolean =>
      !this.mappedTo(broker) && isLoopback(broker) && this.seeds.some((seed) => sameEndpoint(seed, broker));
    return isLoopback(address) && ![...brokers.values()].some(isSeed);
  }
}

function parseMap(settings: KafkaSettings): Mapping[] {
  const map = new Map<string, Mapping>();
  for (const entry of settings.addressMap ?? []) {
    const advertised = parseBrokerAddress(entry.advertised, settings);
    const key = formatAddress(advertised);
    if (map.has(key)) throw invalidSettings(`The address map lists ${key} twice.`, 'Remove one of the two.');
    map.set(key, { advertised, local: parseBrokerAddress(entry.local, settings) });
  }
  return [...map.values()];
}
