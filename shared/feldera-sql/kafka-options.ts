import type { KafkaSettings, SaslSettings } from '../kafka-settings.ts';
import type { KafkaOption } from './connector.ts';
import { secretReference } from './secret-references.ts';

/** A connection as librdkafka takes it. Its files are on this machine, so they become references, as its password does. */
export function kafkaOptions({ name, bootstrap, tls, sasl }: KafkaSettings & { name: string }): KafkaOption[] {
  const secret = (key: string, isNeeded: unknown): Record<string, string> =>
    isNeeded ? { [key]: secretReference(name, key) } : {};
  const isEncrypted = tls !== undefined || sasl?.mechanism === 'AWS_MSK_IAM';
  const options = {
    'bootstrap.servers': bootstrap,
    'security.protocol': sasl ? `SASL_${isEncrypted ? 'SSL' : 'PLAINTEXT'}` : tls && 'SSL',
    ...(sasl && saslOptions(sasl, name)),
    ...secret('ssl.ca.pem', tls?.caFile),
    ...secret('ssl.certificate.pem', tls?.certificateFile),
    ...secret('ssl.key.pem', tls?.certificateFile),
  };
  return Object.entries(options).flatMap(([key, value]) => (value ? { key, value } : []));
}

function saslOptions(sasl: SaslSettings, owner: string): Record<string, string | undefined> {
  switch (sasl.mechanism) {
    case 'AWS_MSK_IAM':
      return { 'sasl.mechanism': 'OAUTHBEARER', region: sasl.region };
    case 'OAUTHBEARER':
      return {
        'sasl.mechanism': sasl.mechanism,
        'sasl.oauthbearer.method': 'oidc',
        'sasl.oauthbearer.token.endpoint.url': sasl.tokenUrl,
        'sasl.oauthbearer.client.id': sasl.clientId,
        'sasl.oauthbearer.client.secret': secretReference(owner, 'client-secret'),
        'sasl.oauthbearer.scope': sasl.scope,
        'sasl.oauthbearer.extensions': Object.entries(sasl.extensions ?? {})
          .map((pair) => pair.join('='))
          .join(),
      };
    default:
      return {
        'sasl.mechanism': sasl.mechanism,
        'sasl.username': sasl.username,
        'sasl.password': secretReference(owner, 'sasl.password'),
      };
  }
}

/** What of a connection the options cannot carry to the server. */
export function kafkaCaveats({ proxy, addressMap, sasl, tls }: KafkaSettings): string[] {
  const caveats = [
    (proxy || addressMap?.length) &&
      "Feldera dials the brokers itself, without this connection's proxy or address map.",
    sasl?.mechanism === 'AWS_MSK_IAM' && 'Feldera signs in with its own AWS credentials.',
    sasl?.mechanism === 'OAUTHBEARER' && 'Feldera documents OAUTHBEARER only for Amazon MSK, and may refuse OIDC.',
    tls?.certificateFile && 'If the key has a passphrase, add the option ssl.key.password.',
  ];
  return caveats.filter((caveat) => typeof caveat === 'string');
}
