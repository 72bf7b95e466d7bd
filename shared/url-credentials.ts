import type { KafkaSettings, RegistrySettings, Secrets } from './kafka-settings.ts';

/** Up to the last @, because people paste passwords with a bare / or @ in them, which `URL` would take for a path. */
const WITH_CREDENTIALS =
  /^(?<scheme>[a-z][a-z\d+]*:\/\/)?(?!\w+:\/\/)(?<user>[^/:]*)(?::(?<password>.*))?@(?<rest>.*)$/is;

export function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

interface SplitUrl {
  readonly url: string;
  readonly username?: string;
  readonly password?: string;
}

/** A registry may be given as several servers, which share the first one's credentials. */
export function splitUrl(text: string): SplitUrl {
  const parts = text.split(/\s*,\s*(?=https?:\/\/)/i).map(splitOne);
  return { ...parts.find((part) => part.username ?? part.password), url: parts.map(({ url }) => url).join(',') };
}

function splitOne(text: string): SplitUrl {
  const { scheme = '', user = '', password = '', rest } = WITH_CREDENTIALS.exec(text)?.groups ?? {};
  if (rest === undefined) return { url: text };
  return {
    url: scheme + rest,
    username: percentDecoded(user).trim() || undefined,
    password: percentDecoded(password) || undefined,
  };
}

export function splitServerCredentials<Settings extends RegistrySettings>(
  original: Settings,
  secret: keyof Secrets = 'server',
): { settings: Settings; secrets: Secrets } {
  const { url, username, password } = splitUrl(original.url);
  return {
    settings: { ...original, url, auth: username ? { kind: 'basic', username } : original.auth },
    secrets: password ? { [secret]: password } : {},
  };
}

/** Moves each `user:password@` out of its address, into the settings' own user name and the secrets. */
export function splitCredentials<Settings extends KafkaSettings>(
  original: Settings,
): { settings: Settings; secrets: Secrets } {
  const settings = { ...original };
  const secrets: Secrets = {};
  const take = (name: keyof Secrets, text: string): { url: string; username?: string } => {
    const { password, ...rest } = splitUrl(text);
    if (password) secrets[name] = password;
    return rest;
  };
  const { registry, proxy, sasl } = original;
  if (registry) {
    const split = splitServerCredentials(registry, 'registry');
    settings.registry = split.settings;
    Object.assign(secrets, split.secrets);
  }
  if (proxy) {
    const { url, username = proxy.username } = take('proxy', proxy.address);
    settings.proxy = { address: url, username };
  }
  if (sasl?.mechanism === 'OAUTHBEARER') {
    const { url, username = sasl.clientId } = take('sasl', sasl.tokenUrl);
    settings.sasl = { ...sasl, tokenUrl: url, clientId: username };
  }
  return { settings, secrets };
}
