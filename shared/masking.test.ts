import { expect, it } from 'vitest';
import { Masking } from './masking.ts';

it.each([
  ["'headers'='Authorization: Basic aHVzaA=='", "'headers'='Authorization: Basic ***'"],
  ["'s'='AccountName=a;AccountKey=aHVzaA==;Suffix=b'", "'s'='AccountName=a;AccountKey=***;Suffix=b'"],
  ["password IN ('a', 'b)''c') AND n IN ('d')", "password IN ('***', '***') AND n IN ('d')"],
  ["u.token not in('a')", "u.token not in('***')"],
  ["token LIKE 'a%' OR token NOT LIKE 'b%' OR n LIKE 'c'", "token LIKE '***' OR token NOT LIKE '***' OR n LIKE 'c'"],
  ["n = 'a' AND 'it''s' = u->password AND 'b' = tokens", "n = 'a' AND '***' = u->password AND 'b' = tokens"],
  ['r => "a" === r.apiKey', 'r => "***" === r.apiKey'],
])('masks %s', (text, masked) => {
  expect(new Masking().text(text)).toBe(masked);
});
