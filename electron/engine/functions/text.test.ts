import { describe } from 'vitest';
import { itFails, itGives, itRefuses } from './testing/tables.ts';

const hex = (digits: string) => `TO_BYTES('${digits}', 'hex')`;

describe('text functions', () => {
  itGives([
    ["CONCAT_WS(', ', NULL, 'a', '', 'b')", 'a, , b'],
    ["CONCAT_WS(NULL, 'a', 'b')", null],
    ["SUBSTRING('stream', -4, 2)", 're'],
    ["SUBSTRING('stream', -40, 2)", 'st'],
    ["SUBSTRING('stream', 0)", 'stream'],
    ["SUBSTRING('stream', 3, -1)", ''],
    ["LPAD('abc', 2, '*')", 'ab'],
    ["LPAD('abc', 8, '12')", '12121abc'],
    ["RPAD('abc', -1, '*')", null],
    ["RPAD('abc', 5, '')", null],
    ["INSTR('aaaa', 'aa', 1, 3)", 3],
    ["INSTR('a.b.c', '.', -1)", 4],
    ["INSTR('a.b.c', '.', -3)", 2],
    ["INSTR('.a', '.', -1, 2)", 0],
    ["INSTR(NULL, 'a')", 0],
    ["REPLACE('a-b', '-', '$&')", 'a$&b'],
    ["REPLACE('ab', '', '|')", '|a|b|'],
    ['TRIM(s)', '\u00a0a', '{"s": "\\u0001\\n\\u00a0a\\t"}'],
    ["INITCAP('éCOLE  d''été')", "École  D'été"],
    ["SPLIT('a😀', '')", '#["a","😀"]'],
    ["SPLIT('', ',')", '#[""]'],
    ["SPLIT_TO_MAP('a=1;;b;a=2=3;c=', ';', '=')", '#{"a":"2","c":""}'],
    ["SPLIT_TO_MAP('a=1', '=', '=')", null],
    ['CHR(128512)', '😀'],
    ['CHR(1114112)', null],
    ["CHR('\\u00e9')", 'é'],
    ["ELT(3, 'a', 'b')", null],
    ["FIELD(NULL, 'a', NULL)", 0],
  ]);
  itFails([
    ["LPAD('a', n, '*')", 'limit on padded or replaced text', '{"n": 2000000000}'],
    ["REPLACE(RPAD('', 5000, 'a'), 'a', RPAD('', 5000, 'b'))", 'limit on padded or replaced text'],
    ["SPLIT(RPAD('', 1000000, ','), ',')", 'limit on pieces of one text'],
    ["CHR('\\u00zz')", 'four hexadecimal digits'],
  ]);
});

describe('masks', () => {
  itGives([
    ["MASK('Éa 7😀')", 'Xx-n-'],
    ["MASK('Ab-12', '*', NULL, '#', NULL)", '*b-##'],
    ["MASK_LEFT('Ab1', 9)", 'Xxn'],
    ["MASK_RIGHT('Ab1', 0)", 'Ab1'],
    ["MASK_KEEP_LEFT('Ab12', 1, NULL, '.', '.', '.')", 'A...'],
    ["MASK_KEEP_RIGHT('Ab1', 9)", 'Ab1'],
  ]);
  itFails([
    ["MASK('a', '', 'x', 'n', '-')", 'A mask is one character'],
    ["MASK_LEFT('a', -1)", 'cannot count -1'],
  ]);
});

describe('bytes', () => {
  itGives([
    [`CONCAT(${hex('ff')}, NULL, ${hex('0080')})`, '#0xff0080'],
    [`CONCAT_WS(${hex('00')}, ${hex('fe')}, ${hex('ff')})`, '#0xfe00ff'],
    [`LPAD(${hex('c3')}, 4, ${hex('8081')})`, '#0x808180c3'],
    [`SUBSTRING(${hex('c3a9ff')}, 2)`, '#0xa9ff'],
    [`SPLIT(${hex('01fffe02ff03')}, ${hex('fffe')})[2]`, '#0x02ff03'],
    ["LEN(TO_BYTES('é', 'UTF8'))", 2],
    ["TO_BYTES('é😀a', 'ascii')", '#0x3f3f61'],
    [`FROM_BYTES(${hex('41e9')}, 'ascii')`, 'A\ufffd'],
    [`FROM_BYTES(${hex('abcd')}, 'hex')`, 'ABCD'],
    [`FROM_BYTES(${hex('00'.repeat(60))}, 'base64')`, `${'A'.repeat(76)}\r\nAAAA`],
    ["ENCODE('0xa41', 'hex', 'utf8')", '\nA'],
    ["ENCODE('é', 'utf8', 'hex')", 'c3a9'],
    [`INT_FROM_BYTES(${hex('feffffff')}, 'LITTLE_ENDIAN')`, -2],
    [`BIGINT_FROM_BYTES(${hex('7fffffffffffffff')})`, '#9223372036854775807'],
    [`UUID(${hex('00112233445566778899aabbccddeeff')})`, '00112233-4455-6677-8899-aabbccddeeff'],
    [`UUID(${hex('00')})`, null],
    ['UUID() = UUID()', false],
    ["MD5('é')", '66ddcd97cfdeabb2f6fb8a999b4bc76f'],
  ]);
  itFails([
    [hex('abc'), 'not pairs of hexadecimal digits'],
    [hex('0g'), 'not pairs of hexadecimal digits'],
    [`INT_FROM_BYTES(${hex('00')})`, 'needs 4 bytes, not 1'],
    ["TO_BYTES('a', s)", 'not one of the encodings', '{"s": "utf16"}'],
  ]);
  itRefuses([
    ["TO_BYTES('a', 'utf16')", 'not one of the encodings'],
    [`INT_FROM_BYTES(${hex('00')}, 'MIDDLE')`, 'not a byte order'],
  ]);
});
