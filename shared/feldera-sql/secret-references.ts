import { secretInUrl } from '../url-secrets.ts';

const NAME = '[a-z\\d](?:[a-z\\d-]*[a-z\\d])?';
const REFERENCE = new RegExp(String.raw`^\$\{(?:secret:kubernetes:${NAME}/${NAME}|env:[A-Za-z_]\w*)\}$`);
const MAX_NAME_LENGTH = 63;

/** librdkafka's, and those of Java's client, which people try too. */
const SECRET_OPTION =
  /pass(?:word|phrase|wd)|pwd|secret|authorization|(?:credentials?|token|key|pem|user\.info|(?:jaas|oauthbearer)\.config)$/i;
const SECRET_INSIDE = /PRIVATE KEY|(?:password|passphrase|secret|token)["']?\s*[=:]|\b(?:Bearer|Basic) \S/i;
/** As in a list of brokers, which may have no scheme. */
const USER_AND_PASSWORD = /^[^\s/:]+:(?!\/\/).*@/;

/** The server resolves a reference only where it is a whole value. */
export function isReference(value: string): boolean {
  return REFERENCE.test(value);
}

function kubernetesName(text: string): string {
  const words = text.toLowerCase().match(/[a-z\d]+/g) ?? ['secret'];
  return words.join('-').slice(0, MAX_NAME_LENGTH).replace(/-$/, '');
}

export function secretReference(owner: string, key: string): string {
  return `\${secret:kubernetes:${kubernetesName(owner)}/${kubernetesName(key)}}`;
}

/** Whether text gives a secret away, under whatever name it stands. */
function holdsSecret(text: string): boolean {
  const urls = [...text.matchAll(/\b[a-z]\w*:\/\//gi)].map(({ index }) => text.slice(index));
  return (
    SECRET_INSIDE.test(text) ||
    urls.some(secretInUrl) ||
    text.split(/\s*,\s*/).some((address) => USER_AND_PASSWORD.test(address))
  );
}

/** Whether a setting's value, which is text or parsed JSON, must stay out of a program. */
export function exposesSecret(json: unknown, name = ''): boolean {
  if (typeof json === 'string') return !isReference(json) && (SECRET_OPTION.test(name) || holdsSecret(json));
  if (typeof json !== 'object' || json === null) return false;
  // A Kafka header.
  if ('key' in json && 'value' in json) return exposesSecret(json.value, String(json.key));
  return Object.entries(json).some(([member, value]) => exposesSecret(value, member));
}
