import { parseLines } from 'dot-properties';
import type { ConfigProblem } from '../../shared/calls/connections.ts';
import { commandEntries, isCommand } from './command.ts';

/** Keys that only librdkafka knows. Its files have no escapes and no continued lines. */
const LIBRDKAFKA_KEY =
  /^(sasl\.(username|password|mechanisms|oauthbearer\.(method|client\.(id|secret)))|ssl\.(ca|certificate|key)\.(location|pem)|metadata\.broker\.list|enable\.ssl\.certificate\.verification)$/;
const JAVA_KEY = /^(sasl\.(jaas|login|client)\.|ssl\.truststore\.|ssl\.keystore\.type$)/;
const MAY_HOLD_BACKSLASH = /(password|secret|user\.info|token|location)$/;
/** What a template or a config provider leaves for someone else to fill in. */
const PLACEHOLDER = /^(\{\{.*\}\}|\$\{.*\})(:(\{\{.*\}\}|\$\{.*\}))?$/;
/** A stray line may be part of a password, which must not be shown as the name of a key. */
const SHOWABLE_KEY = /^([a-z][a-z\d_-]*(\.[\w-]+)+|acks|retries|debug)$/;

export type Pair = readonly [key: string, value: string];

/** A config's keys, which notes those that are asked for, and what cannot be done. */
export class Entries {
  readonly problems: ConfigProblem[] = [];
  private readonly values: ReadonlyMap<string, string>;
  private readonly used = new Set<string>();

  constructor(text: string) {
    const lines = text.split(/\r\n?|\n/);
    const warn = (message: string): void => this.warn(message);
    this.values = new Map(isCommand(lines) ? commandEntries(lines.join('\n'), warn) : fileEntries(lines, warn));
  }

  /** As written, where empty text means something. */
  peek(key: string): string | undefined {
    return this.values.get(key);
  }

  /** The first of these spellings that has a value. */
  take(...keys: string[]): string | undefined {
    const key = keys.find((each) => this.values.get(each)) ?? keys.find((each) => this.values.has(each));
    if (key === undefined) return undefined;
    this.used.add(key);
    return this.filled(key, this.values.get(key));
  }

  filled(key: string, value: string | undefined): string | undefined {
    if (!PLACEHOLDER.test(value ?? '')) return value || undefined;
    this.warn(`${key} holds a placeholder, not a value.`);
    return undefined;
  }

  warn(message: string): void {
    this.problems.push({ message });
  }

  block(message: string): void {
    this.problems.push({ message, blocking: true });
  }

  get anyUsed(): boolean {
    return this.used.size > 0;
  }

  unused(): string[] {
    return [...this.values]
      .filter(([key, value]) => !this.used.has(key) && value && SHOWABLE_KEY.test(key))
      .map(([key]) => key);
  }
}

function plainPair(line: string): Pair | undefined {
  const [, key, value = ''] = /^\s*([\w.-]+)\s*=(.*)$/s.exec(line) ?? [];
  return key === undefined ? undefined : [key, value.trim()];
}

function isLibrdkafkaPair(pair: Pair | undefined): boolean {
  return LIBRDKAFKA_KEY.test(pair?.[0] ?? '');
}

/** The two kinds of file look alike and differ in what a backslash means, so the keys must tell which this is. */
function fileEntries(lines: readonly string[], warn: (message: string) => void): Pair[] {
  const plain = lines.map(plainPair).filter((pair) => pair !== undefined);
  const librdkafka = plain.filter(isLibrdkafkaPair);
  const java = parseLines(lines.filter((line) => !isLibrdkafkaPair(plainPair(line))).join('\n')).flatMap(
    (line): Pair[] => (typeof line === 'string' ? [] : [[line[0] ?? '', line[1]?.trim() ?? '']]),
  );
  if (java.some(([key]) => JAVA_KEY.test(key))) return [...java, ...librdkafka];
  if (librdkafka.length > 0) return plain;

  const asWritten = new Map(plain);
  return java.filter(([key]) => {
    // kcat undoes \: and \= as Java does.
    const ambiguous = MAY_HOLD_BACKSLASH.test(key) && /\\(?![:=])/.test(asWritten.get(key) ?? '');
    if (ambiguous)
      warn(`${key} is left out: Java and kcat read its backslash differently, and this could be for either.`);
    return !ambiguous;
  });
}
