import { RiffleError } from './errors.ts';
import type { KurrentAccess, KurrentSettings } from './kurrent-settings.ts';
import { didYouMean } from './suggest.ts';
import { percentDecoded, splitUrl } from './url-credentials.ts';

export interface ConnectionString {
  readonly settings: KurrentSettings;
  readonly secrets: NonNullable<KurrentAccess['secrets']>;
  /** What the string asks for that will not happen. */
  readonly notes: string[];
}

export const CREDENTIALS_NEED_TLS = 'The user name and password are not sent, because TLS is off.';

const SCHEME = /^(?:kurrentdb|kurrent|kdb|esdb)(?<discover>\+discover)?:\/\//i;
const HOST = /^(?:\[[\da-f:.]+\]|(?!\d+(?::|$))[\p{L}\p{N}_.-]+)(?::(?<port>[^:]*))?$/iu;
const EXAMPLE = 'It looks like kurrentdb://user:password@host:2113?tls=true.';
const ESCAPE = 'In a user name, a password or an option, write @ as %40, ? as %3F and / as %2F.';

const FILES = ['tlsCAFile', 'userCertFile', 'userKeyFile'] as const;
/** They tune the official clients, whose timing and error handling Riffle does not share. */
const TUNING = [
  'connectionName',
  'defaultDeadline',
  'discoveryInterval',
  'gossipTimeout',
  'keepAliveInterval',
  'keepAliveTimeout',
  'maxDiscoverAttempts',
  'throwOnAppendFailure',
] as const;
const OPTIONS = ['tls', 'tlsVerifyCert', 'nodePreference', ...FILES, ...TUNING] as const;
const PREFERENCES = ['leader', 'follower', 'random', 'readOnlyReplica'] as const;

type Options = Map<(typeof OPTIONS)[number], string>;

/** No message quotes the text, as a slip can leave a password in any part of it. */
export function parseConnectionString(pasted: string): ConnectionString {
  const text = pasted.trim().replace(/^(["'`])(.*)\1$/s, '$2');
  const scheme = SCHEME.exec(text);
  if (!scheme) throw wrongScheme(text);
  const rest = text.slice(scheme[0].length);

  const queryAt = startOfOptions(rest);
  const { url, username, password } = splitUrl(`kdb://${rest.slice(0, queryAt)}`);
  if (/\?\w+=/.test(rest.slice(0, queryAt))) {
    throw bad('It is not clear which "@" of the connection string comes before its host.', ESCAPE);
  }
  if (password && !username) throw bad('The connection string has a password but no user name.', EXAMPLE);
  const hosts = parseHosts(url.slice('kdb://'.length));

  const notes: string[] = [];
  const options = parseOptions(rest.slice(queryAt + 1), notes);
  const tls = tlsOf(options, notes);
  const nodePreference = choice(options, 'nodePreference', PREFERENCES);
  if (username && !tls) notes.push(CREDENTIALS_NEED_TLS);
  const settings: KurrentSettings = {
    kind: 'kurrent',
    hosts,
    ...(scheme.groups?.discover && { discover: true }),
    ...(nodePreference && { nodePreference }),
    ...(username && { auth: { kind: 'basic', username } }),
    ...(tls && { tls }),
  };
  return { settings, secrets: password ? { server: password } : {}, notes };
}

function bad(message: string, hint: string): RiffleError {
  return new RiffleError('INVALID_SETTINGS', message, { hint });
}

function wrongScheme(text: string): RiffleError {
  if (text === '') return bad('The connection string is empty.', EXAMPLE);
  if (/^(tcp|discover):\/\/|\b(ConnectTo|GossipSeeds)=/i.test(text)) {
    return bad("That is a connection string for EventStoreDB's TCP clients, and Riffle uses gRPC.", EXAMPLE);
  }
  return bad('The connection string must start with kurrentdb:// or kurrentdb+discover://.', EXAMPLE);
}

/** As the official clients do, ignoring case, "_" and "-". */
function named<Name extends string>(text: string, names: readonly Name[]): Name | undefined {
  const wanted = text.replace(/[\s_-]/g, '').toLowerCase();
  return names.find((name) => name.toLowerCase() === wanted);
}

/** A pasted password may hold a bare "?", and a file's path a bare "@". */
function startOfOptions(text: string): number {
  const known = [...text.matchAll(/[?&]([\w-]+)=/g)].find(([, key = '']) => named(key, OPTIONS));
  const at = text.indexOf('?', text.lastIndexOf('@', known?.index) + 1);
  return at < 0 ? text.length : at;
}

function parseHosts(text: string): string {
  const hosts = text
    .replace(/\/+$/, '')
    .split(',')
    .map((host) => host.trim())
    .filter(Boolean);
  if (hosts.length === 0) throw bad('The connection string names no host.', EXAMPLE);
  for (const [index, host] of hosts.entries()) {
    const which = hosts.length > 1 ? `Host ${index + 1} of the connection string` : "The connection string's host";
    if (/[&=]/.test(host)) throw bad('The options of a connection string must follow a "?".', EXAMPLE);
    if (host.includes('/')) throw bad(`${which} is followed by a path.`, 'Remove the "/" and what follows it.');
    const match = HOST.exec(host);
    if (!match) throw bad(`${which} is not a name or an IP address.`, `${EXAMPLE} An IPv6 address goes in [brackets].`);
    const { port = '1' } = match.groups ?? {};
    if (!/^\d+$/.test(port) || Number(port) < 1 || Number(port) > 65_535) {
      throw bad(`${which} has a port that is not a number from 1 to 65535.`, EXAMPLE);
    }
  }
  return hosts.join(',');
}

function parseOptions(query: string, notes: string[]): Options {
  const options: Options = new Map();
  for (const pair of query.replace(/\/+$/, '').split('&').filter(Boolean)) {
    const [, key = pair, written = ''] = /^([^=]*)=(.*)$/s.exec(pair) ?? [];
    const name = named(key, OPTIONS);
    const value = percentDecoded(written.trim());
    if (value === '') {
      const which = name ? `The option ${name}` : 'An option of the connection string';
      throw bad(`${which} has no value.`, 'Write options as name=value, with "&" between them.');
    }
    if (name === undefined) {
      const which = /^[a-z]{1,30}$/i.test(key) ? `The option ${key}` : 'One option';
      notes.push([`${which} is unknown, and is ignored.`, didYouMean(key, OPTIONS)].join(' ').trim());
    } else if ((options.get(name) ?? value) !== value) {
      throw bad(`The option ${name} is given twice, with different values.`, 'Remove one of them.');
    } else options.set(name, value);
  }
  const tuning = TUNING.filter((name) => options.has(name));
  if (tuning.length > 0) notes.push(`Riffle has no use for ${tuning.join(', ')}.`);
  return options;
}

function choice<Value extends string>(
  options: Options,
  name: (typeof OPTIONS)[number],
  values: readonly Value[],
): Value | undefined {
  const text = options.get(name);
  const value = text === undefined ? undefined : named(text, values);
  if (text === undefined || value) return value;
  const list = `${values.slice(0, -1).join(', ')} or ${values.at(-1)}`;
  throw bad(`The option ${name} must be ${list}.`, 'Check its value, and that "&" comes before the next option.');
}

function tlsOf(options: Options, notes: string[]): KurrentSettings['tls'] {
  const isOff = (name: 'tls' | 'tlsVerifyCert'): boolean => choice(options, name, ['true', 'false']) === 'false';
  const skipsVerifying = isOff('tlsVerifyCert');
  if (isOff('tls')) {
    const unused = FILES.filter((name) => options.has(name));
    if (unused.length > 0) notes.push(`With tls=false, Riffle has no use for ${unused.join(', ')}.`);
    return undefined;
  }
  if (skipsVerifying) {
    notes.push(
      "tlsVerifyCert=false is not obeyed: Riffle always verifies the server's certificate. If a private authority signed it, name the CA file (tlsCAFile).",
    );
  }
  const [caFile, certificateFile, keyFile] = FILES.map((name) => options.get(name));
  if (keyFile && !certificateFile) {
    throw bad(
      'The connection string has userKeyFile but no userCertFile.',
      'Add the certificate that goes with the key.',
    );
  }
  return { ...(caFile && { caFile }), ...(certificateFile && { certificateFile }), ...(keyFile && { keyFile }) };
}
