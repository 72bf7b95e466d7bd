import { maskSecrets } from '../../shared/ksql/secret-settings.ts';
import { secretInUrl } from '../../shared/url-secrets.ts';

type Pairs = Record<string, string>;

const MASK = '***';
/** A shorter secret would be found by chance in other text. */
const LEAST_SOUGHT = 4;
const SECRET_WORDS = String.raw`password|passwd|pwd|passphrase|secret|token|credentials?|authorization|jaas\.?config|user\.?info|(?:api|access|private|secret|keystore)[._-]?key`;
const SECRET_NAME = new RegExp(`(?:${SECRET_WORDS})$`, 'i');
const QUOTED = String.raw`'(?:[^']|'')*'|"(?:[^"\\]|\\.)*"|\x60[^\x60]*\x60`;
/** As in Fluent's `password: '…'`, `o.token === '…'` and `set('a.password', '…')`, and Datalog's `:token "…"`. */
const NAMED_SECRET = new RegExp(
  String.raw`((?:${SECRET_WORDS})(?:['"\x60]?\s*(?:!?={1,3}|:=?|<>)\s*|['"]\s*,\s*(?=(?:${QUOTED})\s*\))|\s+(?=")))(${QUOTED})`,
  'gi',
);
/** Fluent's way to name a variable there. */
const SECRET_PARAMETER = new RegExp(String.raw`(?:${SECRET_WORDS})['"]?\s*[!=:,]+\s*param\(['"]([^'"]+)`, 'gi');
/** Within a text, as in a connection string or a header. */
const INNER_SECRET = /(\b(?:password|pwd)=(?!\*{3})|\bBearer\s+(?=\S{12}))([^\s'"`;&\\]+)/gi;
const URL_TEXT = /\b\w{1,20}(?:\+\w{1,20})?:\/\/[^\s'"`]+/g;
const REFERENCE = /\$\{([^${}]+)\}/g;

/** Takes the secrets out of the parts of one query. What it has found in one part it also finds in the later ones. */
export class Masking {
  /** Something has been taken out. */
  masked = false;
  private readonly secrets = new Set<string>();
  /** Variables that stand where a secret does, in upper case. */
  private readonly secretVariables = new Set<string>();

  text(text: string): string {
    const mask = (secret: string): string => this.mask(secret);
    const inQuotes = (_: string, lead: string, quoted: string): string =>
      `${lead}${quoted[0]}${mask(quoted.slice(1, -1))}${quoted[0]}`;
    for (const [, name = ''] of text.matchAll(SECRET_PARAMETER)) this.secretVariables.add(name.toUpperCase());
    const withoutDefined = text.replace(/(\bDEFINE\s+(\w+)\s*=\s*)('(?:[^']|'')*')/gi, (whole, lead, name, quoted) =>
      this.secretVariables.has(name.toUpperCase()) ? inQuotes(whole, lead, quoted) : whole,
    );
    return maskSecrets(withoutDefined, mask)
      .replace(NAMED_SECRET, inQuotes)
      .replace(INNER_SECRET, (_, lead: string, secret: string) => lead + mask(secret))
      .replace(URL_TEXT, (url) => (secretInUrl(url.replace('+', '')) ? mask(url) : url));
  }

  /** Variables or properties. */
  pairs(pairs: Pairs | undefined): Pairs | undefined {
    const masked = Object.entries(pairs ?? {}).map(([name, value]) => {
      const isSecret = SECRET_NAME.test(name) || this.secretVariables.has(name.toUpperCase());
      return [name, isSecret ? this.mask(value) : this.text(value)];
    });
    return pairs && Object.fromEntries(masked);
  }

  /** A message may quote a secret with nothing beside it to show what it is. */
  message(message: string): string {
    return [...this.secrets].reduce((text, secret) => text.replaceAll(secret, MASK), this.text(message));
  }

  private mask(secret: string): string {
    for (const [, name = ''] of secret.matchAll(REFERENCE)) this.secretVariables.add(name.toUpperCase());
    const own = secret.replace(REFERENCE, '');
    if (own === '') return secret;
    this.masked = true;
    if (own.length >= LEAST_SOUGHT) this.secrets.add(secret);
    return MASK;
  }
}
