import { maskSecrets } from './ksql/secret-settings.ts';
import { secretInUrl } from './url-secrets.ts';

type Pairs = Record<string, string>;
/** A text with the name of its setting, variable or field. */
export type NamedText = readonly [name: string, text: string];

const MASK = '***';
/** A shorter secret would be found by chance in other text. */
const LEAST_SOUGHT = 4;
const SECRET_WORDS = String.raw`password|passwd|pwd|passphrase|secret|token|credentials?|authorization|jaas\.?config|user\.?info|(?:api|access|private|secret|keystore)[._-]?key`;
const QUOTED = String.raw`'(?:[^']|'')*'|"(?:[^"\\]|\\.)*"|\x60[^\x60]*\x60`;
const COMPARISON = '!?={1,3}|<>';
/** As in Fluent's `password: '…'`, `o.token === '…'` and `set('a.password', '…')`, and Datalog's `:token "…"`. */
const NAMED_SECRET = new RegExp(
  String.raw`((?:${SECRET_WORDS})(?:['"\x60]?\s*(?:${COMPARISON}|:=?|\b(?:NOT\s+)?I?LIKE)\s*|['"]\s*,\s*(?=(?:${QUOTED})\s*\))|\s+(?=")))(${QUOTED})`,
  'gi',
);
/** `password IN ('…', '…')` */
const SECRET_LIST = new RegExp(
  String.raw`((?:${SECRET_WORDS})["\x60]?\s+(?:NOT\s+)?IN\s*\()((?:\s*(?:${QUOTED})(?:\s*,)?)+)`,
  'gi',
);
/** `'…' = u.password` */
const SECRET_BEFORE_NAME = new RegExp(
  String.raw`(?<![\\'])(?:${QUOTED})(?=\s*(?:${COMPARISON})\s*[\w.>"\x60-]{0,100}?(?:${SECRET_WORDS})\b)`,
  'gi',
);
const EACH_QUOTED = new RegExp(QUOTED, 'g');
const DEFINITION = /(\bDEFINE\s+(\w+)\s*=\s*)('(?:[^']|'')*')/gi;
/** Fluent's way to name a variable there. */
const SECRET_PARAMETER = new RegExp(String.raw`(?:${SECRET_WORDS})['"]?\s*[!=:,]+\s*param\(['"]([^'"]+)`, 'gi');
/** Within a text, as in a connection string or a header. */
const INNER_SECRET =
  /(\b(?:password|pwd|AccountKey|SharedAccessKey)=(?!\*{3})|\bAuthorization\s*[:=]\s*(?:Basic|Bearer|Token|ApiKey)\s+|\bBearer\s+(?=\S{12}))([^\s'"`;&\\]+)/gi;
const URL_TEXT = /\b\w{1,20}(?:\+\w{1,20})?:\/\/[^\s'"`]+/g;
const REFERENCE = /\$\{([^${}]+)\}/g;

function isPlainUrl(text: string): boolean {
  return /^[\w:]+:\/\//.test(text) && secretInUrl(text.replace(/^jdbc:/, '')) === undefined;
}

function referencesIn(text: string): string[] {
  return Array.from(text.matchAll(REFERENCE), ([, name = '']) => name.toUpperCase());
}

/** Gives each secret that shows by its surroundings to `mask`. */
function replaceSecrets(text: string, mask: (secret: string) => string): string {
  const inQuotes = (quoted: string): string => `${quoted[0]}${mask(quoted.slice(1, -1))}${quoted[0]}`;
  return maskSecrets(text, mask)
    .replace(NAMED_SECRET, (_, lead: string, quoted: string) => lead + inQuotes(quoted))
    .replace(SECRET_LIST, (_, lead: string, list: string) => lead + list.replace(EACH_QUOTED, inQuotes))
    .replace(SECRET_BEFORE_NAME, inQuotes)
    .replace(INNER_SECRET, (_, lead: string, secret: string) => lead + mask(secret))
    .replace(URL_TEXT, (url) => (secretInUrl(url.replace('+', '')) ? mask(url) : url));
}

function isSecretName(name: string): boolean {
  const setting = `'${name}'='value'`;
  return replaceSecrets(setting, () => MASK) !== setting;
}

/** Takes the secrets out of the parts of one query. What it has found in one part it also finds in the later ones. */
export class Masking {
  /** Something has been taken out. */
  masked = false;
  private readonly secrets = new Set<string>();
  /** Variables that stand where a secret does, in upper case. */
  private readonly secretVariables = new Set<string>();
  private readonly keepsPlainUrls: boolean;

  /** Without `keepsPlainUrls`, any value of a setting such as `connection.url` is a secret. */
  constructor({ keepsPlainUrls = false } = {}) {
    this.keepsPlainUrls = keepsPlainUrls;
  }

  /** Comes first, as a variable gets its value before it is used. Only a text that refers to one is searched. */
  learnVariables(texts: readonly NamedText[]): void {
    const note = (secret: string): string => {
      if (!this.isExempt(secret)) for (const name of referencesIn(secret)) this.secretVariables.add(name);
      return secret;
    };
    const sources = new Map<string, string[]>();
    const define = (name: string, value: string): void => {
      const values = sources.get(name.toUpperCase()) ?? [];
      values.push(value);
      sources.set(name.toUpperCase(), values);
    };
    for (const [name, text] of texts) {
      if (text.includes('param('))
        for (const [, used = ''] of text.matchAll(SECRET_PARAMETER)) this.secretVariables.add(used.toUpperCase());
      if (!text.includes('${')) continue;
      if (isSecretName(name)) note(text);
      else replaceSecrets(text, note);
      define(name, text);
      for (const [, , defined = '', value = ''] of text.matchAll(DEFINITION)) define(defined, value);
    }
    // One variable may be made of others. The loop also reaches those that it adds.
    for (const name of this.secretVariables) sources.get(name)?.forEach(note);
  }

  text(text: string): string {
    const withoutDefined = text.replace(DEFINITION, (whole, lead: string, name: string, quoted: string) =>
      this.secretVariables.has(name.toUpperCase()) ? `${lead}'${this.mask(quoted.slice(1, -1))}'` : whole,
    );
    return replaceSecrets(withoutDefined, (secret) => this.mask(secret));
  }

  value([name, text]: NamedText): string {
    const isSecret = isSecretName(name) || this.secretVariables.has(name.toUpperCase());
    return this.text(isSecret ? this.mask(text) : text);
  }

  /** Variables or properties. */
  pairs(pairs: Pairs | undefined): Pairs | undefined {
    return pairs && Object.fromEntries(Object.entries(pairs).map((pair) => [pair[0], this.value(pair)]));
  }

  /** A message may quote a secret with nothing beside it to show what it is. */
  message(message: string): string {
    return [...this.secrets].reduce((text, secret) => text.replaceAll(secret, MASK), this.text(message));
  }

  private isExempt(secret: string): boolean {
    return this.keepsPlainUrls && isPlainUrl(secret);
  }

  private mask(secret: string): string {
    const own = secret.replace(REFERENCE, '');
    if (own === '' || this.isExempt(secret)) return secret;
    this.masked = true;
    if (own.length >= LEAST_SOUGHT) this.secrets.add(secret);
    return MASK;
  }
}
