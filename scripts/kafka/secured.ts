import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SetupError } from '../commands.ts';
import { issueCertificate } from './certificates.ts';
import { freePorts, LOOPBACK } from './ports.ts';

/** Each signs in by PLAIN and by both kinds of SCRAM. Kafka takes only ASCII in a name for SCRAM. */
export const USERS = {
  alice: { username: 'alice', password: 'alice-secret' },
  awkward: { username: 'cn=bob,ou=ops', password: 'pä=ss,wörd 🔑' },
} as const;

/** What the `forwarded` listener advertises, and the only name on its certificate. No name server knows it. */
export const FORWARDED_HOST = 'kafka.riffle.invalid';

const SCRAM = ['SCRAM-SHA-256', 'SCRAM-SHA-512'];
const EVERY_MECHANISM = ['PLAIN', ...SCRAM, 'OAUTHBEARER'];
const LISTENERS = {
  tls: { protocol: 'SSL', mechanisms: [] },
  mutualTls: { protocol: 'SSL', mechanisms: [] },
  sasl: { protocol: 'SASL_PLAINTEXT', mechanisms: EVERY_MECHANISM },
  saslTls: { protocol: 'SASL_SSL', mechanisms: EVERY_MECHANISM },
  /** Its sessions last a second. */
  expiring: { protocol: 'SASL_PLAINTEXT', mechanisms: ['SCRAM-SHA-512'] },
  forwarded: { protocol: 'SSL', mechanisms: [] },
};
type Listener = keyof typeof LISTENERS;

export interface SecuredListeners {
  /** HOST:PORT of each. */
  readonly addresses: Readonly<Record<Listener, string>>;
  /** Paths of PEM files. The CA signed the broker's certificates and the client's. */
  readonly files: Readonly<Record<'ca' | 'caKey' | 'clientCertificate' | 'clientKey', string>>;
}

/** Follows from the broker's address, which is all that tests are given. */
export function manifestPath(address: string): string {
  return join(tmpdir(), `riffle-kafka-${address.replace(/\W/g, '-')}.json`);
}

/** The further listeners of the test broker. */
export function securedListeners(address = process.env.RIFFLE_TEST_KAFKA ?? ''): SecuredListeners {
  const path = manifestPath(address);
  if (existsSync(path)) return JSON.parse(readFileSync(path, 'utf8'));
  throw new SetupError(`The broker at ${address} has no TLS or SASL listeners. Use \`npm run -s kafka -- --secured\`.`);
}

/** Writes certificates to the broker's folder, and returns what goes on top of the `plain` server settings. */
export async function secure(
  folder: string,
  plain: Readonly<Record<string, string>>,
): Promise<{ listeners: SecuredListeners; properties: Record<string, string> }> {
  const names = Object.keys(LISTENERS) as Listener[];
  const ports = await freePorts(names.length);
  const addresses = Object.fromEntries(names.map((name, index) => [name, `${LOOPBACK}:${ports[index]}`]));
  const listed = (first: string | undefined, entry: (name: Listener) => string): string =>
    [first, ...names.map((name) => name.toUpperCase() + entry(name))].join();

  const properties = {
    listeners: listed(plain.listeners, (name) => `://${addresses[name]}`),
    'advertised.listeners': listed(plain['advertised.listeners'], (name) =>
      name === 'forwarded' ? `://${FORWARDED_HOST}:9092` : `://${addresses[name]}`,
    ),
    'listener.security.protocol.map': listed(
      'PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT',
      (name) => `:${LISTENERS[name].protocol}`,
    ),
    'ssl.keystore.type': 'PEM',
    'ssl.keystore.location': 'broker.pem',
    'ssl.truststore.type': 'PEM',
    'ssl.truststore.location': 'ca.pem',
    'listener.name.forwarded.ssl.keystore.location': 'forwarded.pem',
    'listener.name.mutualtls.ssl.client.auth': 'required',
    'listener.name.expiring.scram-sha-512.connections.max.reauth.ms': '1000',
    'connection.failed.authentication.delay.ms': '0',
    ...Object.fromEntries(names.flatMap(saslProperties)),
    // Broker.java adds the ACLs, which hold back only those who have signed in.
    'authorizer.class.name': 'org.apache.kafka.metadata.authorizer.StandardAuthorizer',
    'allow.everyone.if.no.acl.found': 'true',
    'super.users': 'User:ANONYMOUS',
    ...Object.fromEntries(Object.values(USERS).map(({ username, password }) => [`riffle.user.${username}`, password])),
  };
  return {
    listeners: { addresses: addresses as Record<Listener, string>, files: writeCertificates(folder) },
    properties,
  };
}

function saslProperties(listener: Listener): [string, string][] {
  const prefix = `listener.name.${listener.toLowerCase()}`;
  const { mechanisms } = LISTENERS[listener];
  if (mechanisms.length === 0) return [];
  return [
    [`${prefix}.sasl.enabled.mechanisms`, mechanisms.join()],
    ...mechanisms.map((mechanism): [string, string] => [
      `${prefix}.${mechanism.toLowerCase()}.sasl.jaas.config`,
      `org.apache.kafka.common.security.${loginModule(mechanism)};`,
    ]),
  ];
}

function loginModule(mechanism: string): string {
  if (SCRAM.includes(mechanism)) return 'scram.ScramLoginModule required';
  // Kafka's default validator takes any unsigned JWT that has a subject and is in date.
  if (mechanism === 'OAUTHBEARER')
    return 'oauthbearer.OAuthBearerLoginModule required unsecuredLoginStringClaim_sub="a"';
  const users = Object.values(USERS).map(({ username, password }) => `"user_${username}"="${password}"`);
  return `plain.PlainLoginModule required ${users.join(' ')}`;
}

function writeCertificates(folder: string): SecuredListeners['files'] {
  const write = (name: string, pem: string): string => {
    writeFileSync(join(folder, name), pem);
    return join(folder, name);
  };
  const issuer = issueCertificate('Riffle test CA', { isAuthority: true });
  for (const [name, hosts] of Object.entries({ broker: [LOOPBACK, 'localhost'], forwarded: [FORWARDED_HOST] })) {
    const { key, certificate } = issueCertificate(name, { issuer, hosts });
    write(`${name}.pem`, key + certificate);
  }
  const client = issueCertificate('client', { issuer });
  return {
    ca: write('ca.pem', issuer.certificate),
    caKey: write('ca.key', issuer.key),
    clientCertificate: write('client.pem', client.certificate),
    clientKey: write('client.key', client.key),
  };
}
