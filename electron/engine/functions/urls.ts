import { unescape as decode } from 'node:querystring';
import type { Call, FunctionDeclaration, Implementation } from '../../../shared/ksql/check/functions.ts';
import { excerpt } from '../../../shared/values/cast.ts';
import { ValueError } from '../../../shared/values/value.ts';
import { scalar } from './declare.ts';
import { BAD_ESCAPE, parseUri, type Uri } from './uri.ts';

const EXAMPLE_URL = "'https://example.com:8443/a%20b?q=1&r=2#top'";

function decodePart(text: string | undefined): string | undefined {
  // Run by run, since where bytes are not UTF-8 the library would also mangle the plain characters.
  return text?.replace(/%[%\da-f]*[\da-f]/gi, (run) => decode(run));
}

function decodeParameter(text: string): string {
  if (BAD_ESCAPE.test(text)) throw new ValueError(`"${excerpt(text)}" has a % without two hexadecimal digits after it`);
  return decodePart(text.replaceAll('+', ' '))!;
}

/** A ksqlDB server decodes the query before it splits it, and so cuts a value at an escaped ampersand. */
function parameterFinder({ asServer }: Call): Implementation {
  return (url: string, name: string) => {
    const { query } = parseUri(url);
    for (const pair of (asServer ? decodePart(query) : query)?.split('&') ?? []) {
      const [key, ...value] = pair.split('=').map((part) => (asServer ? part : decodePart(part)));
      if (key === name) return value.join('=');
    }
    return null;
  };
}

function extractor(part: string, result: string, pick: (uri: Uri) => string | undefined): FunctionDeclaration {
  const name = `URL_EXTRACT_${part.toUpperCase()}`;
  return scalar(name, `Gives the ${part} of a URL.`, [`${name}(${EXAMPLE_URL})`, result], {
    '(url STRING) STRING': (url: string) => pick(parseUri(url)) ?? null,
  });
}

export const URL_FUNCTIONS: readonly FunctionDeclaration[] = [
  scalar('URL_ENCODE_PARAM', "Escapes text for a URL's query.", ["URL_ENCODE_PARAM('a b&c')", 'a+b%26c'], {
    '(text STRING) STRING': (text: string) => new URLSearchParams([['', text]]).toString().slice(1),
  }),
  scalar('URL_DECODE_PARAM', "Undoes the escapes of a URL's query.", ["URL_DECODE_PARAM('a+b%26c')", 'a b&c'], {
    '(text STRING) STRING': decodeParameter,
  }),
  extractor('protocol', 'https', ({ scheme }) => scheme),
  extractor('host', 'example.com', ({ host }) => host),
  extractor('path', '/a b', ({ path }) => decodePart(path)),
  extractor('query', 'q=1&r=2', ({ query }) => decodePart(query)),
  extractor('fragment', 'top', ({ fragment }) => decodePart(fragment)),
  scalar('URL_EXTRACT_PORT', 'Gives the port that a URL states.', [`URL_EXTRACT_PORT(${EXAMPLE_URL})`, '8443'], {
    '(url STRING) INT': (url: string) => parseUri(url).port ?? null,
  }),
  scalar(
    'URL_EXTRACT_PARAMETER',
    "Gives the first value of a parameter in a URL's query.",
    [`URL_EXTRACT_PARAMETER(${EXAMPLE_URL}, 'r')`, '2'],
    { '(url STRING, name STRING) STRING': { bind: parameterFinder } },
  ),
];
