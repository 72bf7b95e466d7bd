import { describe, expect, it } from 'vitest';
import { asServer, itFails, itGives } from './testing/tables.ts';

describe('URL functions', () => {
  itGives([
    ["URL_ENCODE_PARAM('é ~*-._!')", '%C3%A9+%7E*-._%21'],
    ["URL_DECODE_PARAM('é%2B+%C3%A9%ff')", 'é+ é\ufffd'],
    ["URL_EXTRACT_HOST('HTTP://me:pw@Example.COM:80/')", 'Example.COM'],
    ["URL_EXTRACT_HOST('http://[::1]:9092')", '[::1]'],
    ["URL_EXTRACT_HOST('http://a_b.example/')", null],
    ["URL_EXTRACT_HOST('example.com/a')", null],
    ["URL_EXTRACT_PORT('http://example.com:80')", 80],
    ["URL_EXTRACT_PORT('https://example.com')", null],
    ["URL_EXTRACT_PATH('http://example.com')", ''],
    ["URL_EXTRACT_PATH('/a/../b+c%2F')", '/a/../b+c/'],
    ["URL_EXTRACT_PATH('mailto:a@example.com')", null],
    ["URL_EXTRACT_PROTOCOL('mailto:a@example.com')", 'mailto'],
    ["URL_EXTRACT_QUERY('/a?')", ''],
    ["URL_EXTRACT_FRAGMENT('/a?b')", null],
    ["URL_EXTRACT_PARAMETER('/?a%20b=x%26y=z&a%20b=2', 'a b')", 'x&y=z'],
    ["URL_EXTRACT_PARAMETER('/?flag', 'flag')", ''],
    ["URL_EXTRACT_PARAMETER('/?a=1', 'b')", null],
  ]);
  itFails([
    ["URL_EXTRACT_HOST('http://example.com/a b')", 'not a valid URL'],
    ["URL_EXTRACT_PATH('/100%')", 'not a valid URL'],
    ["URL_EXTRACT_PROTOCOL('http://')", 'not a valid URL'],
    ["URL_DECODE_PARAM('%4')", 'two hexadecimal digits'],
  ]);

  it('cuts a value at an escaped ampersand on a server', () => {
    expect(asServer('URL_EXTRACT_PARAMETER')('/?a=x%26y', 'a')).toBe('x');
  });
});
