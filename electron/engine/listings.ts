import type { Cell } from '../../shared/cell.ts';
import { RiffleError } from '../../shared/errors.ts';
import { canonicalName, type Identifier, type Statement } from '../../shared/ksql/ast.ts';
import type { Catalog } from '../../shared/ksql/check/catalog.ts';
import type { SourceColumn, SourceDefinition } from '../../shared/ksql/check/definitions.ts';
import type { Shape } from '../../shared/ksql/check/shape.ts';
import { printStatement } from '../../shared/ksql/printer.ts';
import type { PlanNode } from '../../shared/run.ts';
import { didYouMean } from '../../shared/suggest.ts';
import { typeName } from '../../shared/types.ts';
import type { Source } from '../sources/source.ts';
import { describeFunctions } from './functions/catalog.ts';
import type { Script } from './script.ts';

/** The small result of a statement that reads no records. */
export interface Listing {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Cell[])[];
}

type Shown = Extract<Statement, { kind: 'show' }>['what'];

export function message(text: string): Listing {
  return { columns: ['MESSAGE'], rows: [[text]] };
}

function listSources(catalog: Catalog, what: 'STREAM' | 'TABLE'): Listing {
  const rows = catalog.declarations.flatMap((each) =>
    (each.kind === 'createSource' || each.kind === 'createAs') && each.what === what
      ? [
          [
            canonicalName(each.name),
            each.kind === 'createAs' ? null : catalog.topicOf(each.name).text,
            printStatement(each),
          ],
        ]
      : [],
  );
  return { columns: ['NAME', 'TOPIC', 'STATEMENT'], rows };
}

export async function show(
  what: Shown,
  { catalog, variables }: Script,
  source: Source,
  signal: AbortSignal,
): Promise<Listing> {
  const { declarations } = catalog;
  switch (what) {
    case 'STREAMS':
    case 'TABLES':
      return listSources(catalog, what === 'STREAMS' ? 'STREAM' : 'TABLE');
    case 'TOPICS':
      return {
        columns: ['NAME', 'PARTITIONS'],
        rows: (await source.listTopics(signal)).map(({ name, partitions }) => [name, partitions]),
      };
    case 'TYPES': {
      const types = declarations.filter((each) => each.kind === 'createType');
      return {
        columns: ['NAME', 'TYPE'],
        rows: types.map(({ name, type }) => [canonicalName(name), typeName(catalog.type(type))]),
      };
    }
    case 'FUNCTIONS': {
      const rows = describeFunctions().map(({ name, category, description }) => [name, category, description]);
      return { columns: ['NAME', 'CATEGORY', 'DESCRIPTION'], rows };
    }
    case 'QUERIES':
      return {
        columns: ['STATEMENT'],
        rows: declarations.flatMap((each) => ('query' in each ? [[printStatement(each)]] : [])),
      };
    default:
      return { columns: ['NAME', 'VALUE'], rows: [...variables] };
  }
}

export function describeFunction({ text, span }: Identifier): Listing {
  const all = describeFunctions();
  const found = all.find(({ name }) => name === text.toUpperCase());
  if (found)
    return {
      columns: ['SIGNATURE', 'DESCRIPTION'],
      rows: found.signatures.map((signature) => [signature, found.description]),
    };
  const hint = didYouMean(
    text,
    all.map(({ name }) => name),
  );
  throw new RiffleError('UNKNOWN_FUNCTION', `Riffle has no function named ${text.toUpperCase()}.`, { span, hint });
}

function inferredName(shape: Shape | undefined): string {
  return typeName(shape?.kinds ? shape.shownType : { kind: 'JSON' });
}

export function describeSource({ kind, keys, values, open, window }: SourceDefinition): Listing {
  const row = ({ name, type, shape }: SourceColumn, role: string | null): Cell[] => [
    name,
    type.kind === 'JSON' ? inferredName(shape) : typeName(type),
    role,
  ];
  const keyRole = `${kind === 'TABLE' ? 'PRIMARY KEY' : 'KEY'}${window ? ', WINDOWED' : ''}`;
  return {
    columns: ['FIELD', 'TYPE', 'ROLE'],
    rows: [
      ...keys.filter(({ hidden }) => !hidden).map((key) => row(key, keyRole)),
      ...values.map((column) => row(column, column.header === undefined ? null : 'HEADER')),
      ...[...(open?.members ?? [])].map(([name, shape]) => [name, inferredName(shape), 'INFERRED']),
    ],
  };
}

export function explain(nodes: readonly PlanNode[]): Listing {
  const rows = nodes.map(({ id, operator, detail, inputs }) => [
    id + 1,
    operator,
    detail,
    inputs.map((input) => input + 1).join(', ') || null,
  ]);
  return { columns: ['STEP', 'OPERATOR', 'DETAIL', 'AFTER'], rows };
}
