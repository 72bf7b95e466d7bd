import { secretInUrl } from '../url-secrets.ts';

const NAME = '[a-z\\d](?:[a-z\\d-]*[a-z\\d])?';
const REFERENCE = String.raw`\$\{(?:secret:kubernetes:${NAME}/${NAME}|env:[A-Za-z_]\w*)\}`;
const WHOLE_REFERENCE = new RegExp(`^${REFERENCE}$`);
const MAX_NAME_LENGTH = 63;

/** librdkafka's, and those of Java's client, which people try too. */
const SECRET_OPTION =
  /pass(?:word|phrase|wd)|pwd|secret|credential|(?:token|key|pem|user\.info|(?:jaas|oauthbearer)\.config)$/i;
const SECRET_INSIDE = /PRIVATE KEY|(?:password|passphrase|secret|token)["']?\s*[=:]|\b(?:Bearer|Basic) \S/i;
/** As in a list of brokers, which may have no scheme. */
const USER_AND_PASSWORD = /^[^\s/:]+:(?!\/\/).*@/;

/** The server resolves a reference only where it is a whole value. */
export function isReference(value: string): boolean {
  return WHOLE_REFERENCE.test(value);
}

function kubernetesName(text: string): string {
  const words = text.toLowerCase().match(/[a-z\d]+/g) ?? ['secret'];
  return words.join('-').slice(0, MAX_NAME_LENGTH).replace(/-$/, '');
}

export function secretReference(owner: string, key: string): string {
  return `\${secret:kubernetes:${kubernetesName(owner)}/${kubernetesName(key)}}`;
}

export function isSecretOption(key: string): boolean {
  return SECRET_OPTION.test(key);
}

/** Whether text gives a secret away, under whatever name it stands. */
export function holdsSecret(text: string): boolean {
  const rest = text.replace(new RegExp(String.raw`:\s*"${REFERENCE}"`, 'g'), '');
  const urls = rest.match(/\b[a-z]\w*:\/\/.*?(?=[\s,"]+[a-z]\w*:\/\/|$)/gis) ?? [];
  const addresses = rest.includes('"') ? [] : rest.split(/\s*,\s*/);
  return (
    SECRET_INSIDE.test(rest) || urls.some(secretInUrl) || addresses.some((address) => USER_AND_PASSWORD.test(address))
  );
}
