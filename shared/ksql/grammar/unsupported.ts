/** ksqlDB's syntax that the grammar lacks: what to call it, then the phrases that give it away (see `findPhrase`). */
export const UNSUPPORTED: readonly (readonly [construct: string, ...phrases: string[]])[] = [
  ['JOIN', 'LEFT|RIGHT|FULL OUTER JOIN', 'INNER|LEFT|RIGHT|FULL JOIN', 'JOIN'],
  ['SESSION windows', 'SESSION ('],
  ['EMIT FINAL', 'EMIT FINAL'],
  ['PARTITION BY', 'PARTITION BY'],
  ['CREATE TABLE', '^CREATE TABLE', '^CREATE OR REPLACE TABLE'],
  ['CREATE SOURCE', '^CREATE SOURCE STREAM|TABLE', '^CREATE OR REPLACE SOURCE'],
  ['CREATE TYPE', '^CREATE TYPE'],
  ['connectors', '^CREATE SOURCE|SINK CONNECTOR'],
  ['CREATE … AS SELECT', 'AS SELECT'],
  ['header columns', 'HEADERS ,|)', 'HEADER ( <string> )'],
  ['lambdas', ', _ , _ ) =>', ', _ ) =>', '( _ ) =>', ', _ =>'],
  ['the ARRAY[…] constructor', 'ARRAY ['],
  ['the MAP(…) constructor', 'MAP ('],
  ['the STRUCT(…) constructor', 'STRUCT ('],
  ['->*', '-> *'],
  ['AT TIME ZONE', 'AT TIME ZONE'],
  ['variables', '$ { _ }', '^DEFINE|UNDEFINE'],
  ...'ALTER ASSERT DESCRIBE DROP EXPLAIN INSERT LIST PAUSE PRINT RESUME RUN SET SHOW TERMINATE UNSET'
    .split(' ')
    .map((verb) => [`${verb} statements`, `^${verb}`] as const),
];
