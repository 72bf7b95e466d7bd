const HEAD = /^\s*([\w.$-]+)\s+(?:required|requisite|sufficient|optional)\b/i;
const OPTION = /\s*([\w.$-]+)\s*=\s*(?:"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|([^\s;"']+))/gsy;
const ESCAPES: Readonly<Record<string, string>> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

export interface Jaas {
  /** Without its package. */
  readonly module: string;
  readonly options: ReadonlyMap<string, string>;
}

/** Kafka reads the quotes with Java's StreamTokenizer, so escapes are undone a second time. */
function unquote(text: string): string {
  return text.replace(/\\([0-3][0-7]{0,2}|[4-7][0-7]?|.)/gs, (_, code: string) =>
    /^[0-7]/.test(code) ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
  );
}

/** Nothing for text that cannot be read to its end, since a stray quote would otherwise cut a password short. */
export function parseJaas(text: string): Jaas | undefined {
  const [head, module] = HEAD.exec(text) ?? [];
  if (head === undefined || module === undefined) return undefined;
  const options = new Map<string, string>();
  let end = head.length;
  for (const [whole, name = '', double, single, bare] of text.slice(end).matchAll(OPTION)) {
    options.set(name, bare ?? unquote(double ?? single ?? ''));
    end += whole.length;
  }
  const rest = text.slice(end);
  return /^\s*;\s*(#.*|\/\/.*)?$/s.test(rest) ? { module: module.replace(/.*\./, ''), options } : undefined;
}
