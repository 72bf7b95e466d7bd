import datascript from 'datascript';
import { AGGREGATES } from './aggregates.ts';
import { Codes } from './codes.ts';
import { compile } from './compile.ts';
import { blaming, callable } from './expressions.ts';
import type { Facts } from './facts.ts';
import { Indexing } from './indexing.ts';
import type { Place, Program } from './program.ts';
import type { Query } from './query.ts';
import { Recursion } from './recursion.ts';
import { compareAll, type Datum } from './values.ts';

/** Only what a pattern can match is indexed. Pulls and look-ups read `facts`. */
function databases({ matched, matchesAll }: Program, facts: Facts, fields: readonly string[], codes: Codes): unknown[] {
  const named = new Indexing();
  const all = new Indexing();
  const keywords = fields.map((name) => codes.code({ kind: 'keyword', name }));
  for (let entity = 1; entity <= facts.entities; entity++) {
    facts.each(entity, (attribute, value) => {
      if (value === null || !(attribute < 0 ? matchesAll : matched.has(attribute))) return;
      const code = codes.code(value);
      const spelling = codes.spelling(value, code);
      if (attribute < 0) all.add(entity, keywords[~attribute] as number, code, spelling);
      else named.add(entity, attribute, code, spelling);
    });
  }
  return [named.database(), all.database()];
}

function match(program: Program, facts: Facts, fields: readonly string[], codes: Codes): number[][] {
  const calls = program.calls.map((call) => callable(call, codes, facts));
  const call = (index: number, ...coded: number[]): unknown => calls[index]?.(coded);
  const sources = databases(program, facts, fields, codes);
  const recursion: Recursion = new Recursion(program.tables, (text, ...inputs) =>
    datascript.q(text, ...sources, call, recursion.ask, program.rules, ...inputs),
  );
  return recursion.settle(program.text);
}

function groups(rows: readonly number[][], places: readonly number[]): number[][][] {
  const byKey = new Map<unknown, number[][]>();
  for (const row of rows) {
    const key = places.length === 1 ? row[places[0] as number] : places.map((place) => row[place]).join();
    const group = byKey.get(key);
    if (group) group.push(row);
    else byKey.set(key, [row]);
  }
  return [...byKey.values()];
}

/** Of rows that differ only in spelling, the one that has the spellings first seen. */
function firstSpelt(rows: readonly number[][]): number[] {
  return rows.reduce((first, row) => (compareAll(row, first) < 0 ? row : first));
}

/** The values of `:find`, in order. A pull is still its entity. */
export function solve(query: Query, facts: Facts, fields: readonly string[]): Datum[][] {
  const codes = new Codes();
  const program = compile(query, codes);
  const outputs = query.find.map((found) => ({ found, ...(program.outputs.get(found.variable.name) as Place) }));
  const every = Array.from(program.outputs.values(), ({ code }) => code);
  const distinct = groups(match(program, facts, fields, codes), every).map(firstSpelt);
  const keys = outputs.filter(({ found }) => found.kind !== 'aggregate').map(({ code }) => code);
  const rows = (keys.length < outputs.length ? groups(distinct, keys) : distinct.map((row) => [row])).map((group) =>
    outputs.map(({ found, code, spelling }) => {
      const valueIn = (row: number[]): Datum =>
        codes.value(row[code] as number, spelling === undefined ? undefined : row[spelling]);
      if (found.kind !== 'aggregate') return valueIn(firstSpelt(group));
      return blaming(
        found.name,
        found.span,
        () => AGGREGATES.get(found.name)?.(group.map(valueIn), found.count) ?? null,
      );
    }),
  );
  return rows.sort(compareAll).slice(0, query.single ? 1 : undefined);
}
