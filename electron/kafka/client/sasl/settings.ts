import type { KafkaSettings, SaslSettings } from '../../../../shared/kafka-settings.ts';
import { addressOf, isLoopback, parseHttpUrl } from '../../../network/address.ts';
import { invalidSettings } from '../../../network/failures.ts';
import type { SocksProxy } from '../../../network/socks.ts';

export type OAuthSettings = Extract<SaslSettings, { mechanism: 'OAUTHBEARER' }>;
export type MskSettings = Extract<SaslSettings, { mechanism: 'AWS_MSK_IAM' }>;

/** As RFC 7628 has them. */
const EXTENSION_NAME = /^(?!auth$)[A-Za-z]+$/;
const EXTENSION_VALUE = /^[ -~]+$/;

export function validateSasl({ sasl, tls }: KafkaSettings, proxy: SocksProxy | undefined): void {
  if (sasl?.mechanism === 'OAUTHBEARER') validateOAuth(sasl, proxy);
  if (sasl?.mechanism !== 'AWS_MSK_IAM') return;
  if (!tls) throw invalidSettings('MSK takes IAM sign-ins only over TLS.', 'Turn TLS on.');
  if (!/^[a-z]+(-[a-z]+)+-\d+$/.test(sasl.region)) {
    throw invalidSettings(`"${sasl.region}" is not an AWS region.`, 'Use its code, such as eu-west-1.');
  }
  if (sasl.profile && sasl.roleArn) {
    throw invalidSettings(
      'Both an AWS profile and a role are set.',
      "Keep the profile, and set role_arn in AWS's config.",
    );
  }
}

function validateOAuth({ tokenUrl, extensions = {} }: OAuthSettings, proxy: SocksProxy | undefined): void {
  const url = parseHttpUrl(tokenUrl, 'The token URL');
  const staysHere = isLoopback(addressOf(url)) && (!proxy || isLoopback(proxy.address));
  if (url.protocol === 'http:' && !staysHere) {
    throw invalidSettings(`The client secret would go to ${url.host} unencrypted.`, 'Use an https:// token URL.');
  }
  for (const [name, value] of Object.entries(extensions)) {
    if (EXTENSION_NAME.test(name) && EXTENSION_VALUE.test(value)) continue;
    const hint = 'A name is letters only, and not "auth". A value is printable ASCII.';
    throw invalidSettings(`The OAuth extension "${name}" is not valid.`, hint);
  }
}
