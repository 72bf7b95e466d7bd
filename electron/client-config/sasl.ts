import type { SaslSettings } from '../../shared/kafka-settings.ts';
import { parseExtensions } from '../../shared/sasl-extensions.ts';
import type { Entries } from './entries.ts';
import { parseJaas } from './jaas.ts';

const JAAS = 'sasl.jaas.config';
const EXTENSION = /^(?:extension_|oauth\.sasl\.extension\.)(.+)$/;
const MSK_REGION = /\.([a-z]{2}(?:-[a-z]+)+-\d+)\.amazonaws\.com/;
const OTHER_GRANT = /^oauth\.(refresh\.token|access\.token|password\.grant\.|client\.assertion)/;

interface Login {
  readonly sasl?: SaslSettings;
  readonly secret?: string;
}

/** The options of the JAAS line. Each is removed as it is read, which leaves the unused ones. */
class LoginOptions {
  readonly module: string;
  readonly left: Map<string, string>;
  private readonly entries: Entries;

  constructor(entries: Entries) {
    const text = entries.take(JAAS);
    const jaas = text === undefined ? undefined : parseJaas(text);
    if (text !== undefined && !jaas) {
      entries.block(
        `${JAAS} cannot be read. Check its quotes, its final semicolon, and that each of its lines but the last ends in \\.`,
      );
    }
    this.module = jaas?.module ?? '';
    this.left = new Map(jaas?.options);
    this.entries = entries;
  }

  take(...names: string[]): string | undefined {
    const name = names.find((each) => this.left.has(each));
    if (name === undefined) return undefined;
    const value = this.left.get(name);
    this.left.delete(name);
    return this.entries.filled(`${name} in ${JAAS}`, value);
  }
}

function oauth(entries: Entries, options: LoginOptions): Login {
  const key = (...names: string[]): string | undefined =>
    entries.take(...names.map((name) => `sasl.oauthbearer.${name}`));
  key('method');
  const names = [...options.left.keys()];
  if (names.some((name) => OTHER_GRANT.test(name))) {
    entries.block('Of the ways to get an OAuth token, Riffle has only a client id with its secret.');
  }
  const extensions = [
    ...Object.entries(parseExtensions(key('extensions') ?? '')),
    ...names.flatMap((name) => {
      const extension = EXTENSION.exec(name)?.[1];
      return extension ? [[extension, options.take(name) ?? '']] : [];
    }),
  ];
  return {
    sasl: {
      mechanism: 'OAUTHBEARER',
      tokenUrl: key('token.endpoint.url') ?? options.take('oauth.token.endpoint.uri') ?? '',
      clientId: key('client.credentials.client.id', 'client.id') ?? options.take('clientId', 'oauth.client.id') ?? '',
      scope: key('scope') ?? options.take('scope', 'oauth.scope'),
      extensions: extensions.length > 0 ? Object.fromEntries(extensions) : undefined,
    },
    secret:
      key('client.credentials.client.secret', 'client.secret') ?? options.take('clientSecret', 'oauth.client.secret'),
  };
}

function login(entries: Entries, options: LoginOptions, bootstrap: string): Login {
  const mechanism = entries.take('sasl.mechanism', 'sasl.mechanisms')?.toUpperCase();
  const handler = entries.take('sasl.login.callback.handler.class', 'sasl.client.callback.handler.class');
  if (mechanism === 'AWS_MSK_IAM' || handler?.endsWith('.IAMOAuthBearerLoginCallbackHandler')) {
    const region = MSK_REGION.exec(bootstrap)?.[1] ?? '';
    const [profile, roleArn] = [options.take('awsProfileName'), options.take('awsRoleArn')];
    return { sasl: { mechanism: 'AWS_MSK_IAM', region, profile, roleArn } };
  }
  if (mechanism === 'OAUTHBEARER') return oauth(entries, options);
  if (mechanism === 'PLAIN' || mechanism === 'SCRAM-SHA-256' || mechanism === 'SCRAM-SHA-512') {
    if (options.take('tokenauth') === 'true') entries.block('Riffle cannot sign in with a delegation token.');
    return {
      sasl: { mechanism, username: entries.take('sasl.username') ?? options.take('username') ?? '' },
      secret: entries.take('sasl.password') ?? options.take('password'),
    };
  }
  const offered = 'Riffle has PLAIN, SCRAM-SHA-256, SCRAM-SHA-512, OAUTHBEARER and AWS_MSK_IAM.';
  if (mechanism === 'GSSAPI' || options.module === 'Krb5LoginModule') {
    entries.block(`Kerberos (GSSAPI) is not supported. ${offered}`);
  } else if (mechanism === undefined) {
    entries.block(`sasl.mechanism is missing, and its default, Kerberos, is not supported. ${offered}`);
  } else entries.block(`This sasl.mechanism is not supported. ${offered}`);
  options.left.clear();
  return {};
}

export function readSasl(entries: Entries, bootstrap: string): Login {
  const options = new LoginOptions(entries);
  const found = login(entries, options, bootstrap);
  if (options.left.size > 0) entries.warn(`Not used from ${JAAS}: ${[...options.left.keys()].join(', ')}.`);
  return found;
}
