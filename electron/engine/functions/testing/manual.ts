import { describeFunctions, type FunctionDescription } from '../catalog.ts';

/** The rows that the examples of aggregates run over. */
export const EXAMPLE_ROWS = [
  { n: 1, s: 'a' },
  { n: 3, s: 'b' },
  { n: null, s: 'a' },
  { n: 3, s: 'c' },
  { n: 3, s: 'b' },
];

const column = (name: 'n' | 's') => code(EXAMPLE_ROWS.map((row) => row[name] ?? 'NULL').join(', '));

const INTRODUCTION = `# Functions

Unless its description says otherwise, a function of one row gives NULL when an argument is NULL, and an aggregate passes
over NULLs. A function that fails on a record gives NULL, and the record is counted as failed.

| In a signature | Means |
|---|---|
| \`name?\`, \`...name\` | May be left out; may repeat |
| \`const name\` | Must be a literal |
| \`NUMBER\`, \`ANY\` | Any number; any value |
| \`T\` or another letter | Any type, the same wherever the letter stands |
| \`ORDERED\` | The same, but not an \`ARRAY\`, \`MAP\` or \`STRUCT\` |
| \`UNIT\` | \`MILLISECONDS\`, \`SECONDS\`, \`MINUTES\`, \`HOURS\` or \`DAYS\`, without quotes |
| \`(T) => U\` | A lambda, such as \`x => x + 1\` |
| A parameter's name as the result | That argument's type |

An inferred field can be given for an \`ARRAY\` if it holds arrays, and for a \`MAP\` if it holds objects. What they hold is
kept as it was written.

The examples of aggregates run over five rows, where \`n\` is ${column('n')} and \`s\` is ${column('s')}. In those of table
functions, a semicolon parts the rows. \`npm run docs\` makes this page from the functions' declarations.
`;

/** Inside a table, where a bar would end the cell even in code. */
function code(text: string) {
  return `\`${text.replaceAll('|', '\\|')}\``;
}

function tableRow({ signatures, description, example: [expression, result] }: FunctionDescription) {
  return `| ${signatures.map(code).join('<br>')} | ${description.replace(/[|*<]/g, '\\$&')} | ${code(expression)} gives ${code(result)} |`;
}

/** The text of docs/functions.md. */
export function functionsPage() {
  const functions = describeFunctions();
  const sections = [...new Set(functions.map(({ category }) => category))].map((heading) => {
    const rows = functions.filter(({ category }) => category === heading).map(tableRow);
    return [`## ${heading}`, '', '| Function | What it does | Example |', '|---|---|---|', ...rows, ''].join('\n');
  });
  return [INTRODUCTION, ...sections].join('\n');
}
