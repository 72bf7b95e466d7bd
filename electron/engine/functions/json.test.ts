import { describe, expect, it } from 'vitest';
import { asServer, itFails, itGives, itRefuses } from './testing/tables.ts';

describe('JSON functions', () => {
  itGives([
    [`EXTRACTJSONFIELD('{"a": 12345678901234567890.10}', '$.a')`, '12345678901234567890.10'],
    [`EXTRACTJSONFIELD('{"a": {"b c": [0, {"d": "\\u00e9"}]}}', '$.a["b c"][1].d')`, 'é'],
    [`EXTRACTJSONFIELD('{"a": { "b": [1, " "] }}', '$.a')`, '{"b":[1," "]}'],
    [`EXTRACTJSONFIELD('{"a": 1, "a": 2} and more', '$.a')`, '2'],
    [`EXTRACTJSONFIELD('{"a": null}', '$.a')`, 'null'],
    [`EXTRACTJSONFIELD('{"a": 1}', '$.A')`, null],
    ["EXTRACTJSONFIELD('[1]', '$[1]')", null],
    ["EXTRACTJSONFIELD(' ', '$.a')", null],
    ["EXTRACTJSONFIELD(o, '$.a')", '1.50', '{"o": {"a": 1.50}}'],
    ["IS_JSON_STRING(' null ')", true],
    ["IS_JSON_STRING('{} {}')", false],
    ['IS_JSON_STRING(NULL)', false],
    ["JSON_ARRAY_CONTAINS('[9007199254740993]', 9007199254740992)", false],
    ["JSON_ARRAY_CONTAINS('[9007199254740993]', 9007199254740993)", true],
    ["JSON_ARRAY_CONTAINS('[1.50]', 1.5)", true],
    ["JSON_ARRAY_CONTAINS('[1, [2]]', 2)", false],
    ["JSON_ARRAY_CONTAINS('[1]', '1')", false],
    ["JSON_ARRAY_CONTAINS('[null]', NULL)", true],
    ["JSON_ARRAY_CONTAINS('[1', 1)", false],
    ["JSON_ARRAY_LENGTH('[ ]')", 0],
    ["JSON_ARRAY_LENGTH('{}')", null],
    [`JSON_ITEMS('["a", 1.0]')[1]`, '"a"'],
    [`JSON_KEYS('{"b": 1, "2": 1, "b": 3}')`, '#["b","2"]'],
    ["JSON_KEYS('[]')", null],
    [`JSON_RECORDS('{"a": "x", "b": null, "c": [1.0]}')`, '#{"a":"x","b":"null","c":"[1.0]"}'],
    [`JSON_CONCAT('{"a": 1, "b": "x"}', '{"a": 2.50}')`, '{"a":2.50,"b":"x"}'],
    [`JSON_CONCAT('{"a": 1}', '{}', '[[2]]', '"s"')`, '[{"a":1},{},[2],"s"]'],
    ["JSON_CONCAT('1', '')", null],
    ['TO_JSON_STRING(NULL)', 'null'],
    ["TO_JSON_STRING(STRUCT(z := CAST(1 AS DOUBLE), a := MAP('y' := 1, 'x' := 2)))", '{"A":{"x":2,"y":1},"Z":1.0}'],
    ["TO_JSON_STRING(CAST('08:05:00' AS TIME))", '"08:05"'],
    ['TO_JSON_STRING(SQRT(-1))', '"NaN"'],
    ['TO_JSON_STRING(o)', '{"b":1.10,"a":[]}', '{"o": {"b": 1.10, "a": []}}'],
  ]);
  itFails([
    ["JSON_KEYS('{a}')", 'Invalid JSON'],
    ["JSON_ARRAY_LENGTH('1x')", 'Invalid JSON'],
    ["JSON_ARRAY_LENGTH(RPAD('', 600, '['))", 'limit on JSON nesting'],
  ]);
  itRefuses([
    ["EXTRACTJSONFIELD('[]', '$[*]')", 'not a path to one JSON value'],
    ["EXTRACTJSONFIELD('{}', 'a.b')", 'not a path to one JSON value'],
  ]);

  it('keeps the habits of a server where it is asked to', () => {
    expect(asServer('IS_JSON_STRING')('{} {}')).toBe(true);
    const contains = asServer('JSON_ARRAY_CONTAINS', ['STRING', 'DOUBLE']);
    expect([contains('[1]', 1), contains('[1.0]', 1)]).toEqual([false, true]);
  });
});
