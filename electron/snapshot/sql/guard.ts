import { RiffleError } from '../../../shared/errors.ts';
import { childrenOf, type Node, notAQuery, spanOfNode, type Tree } from './tree.ts';

const QUERY_NODES = new Set(['SELECT_NODE', 'SET_OPERATION_NODE', 'RECURSIVE_CTE_NODE']);

/** These make rows of their arguments alone. */
const TABLE_FUNCTIONS = ['unnest', 'range', 'generate_series', 'json_each', 'json_tree'];

/** These tell of the instance, and so of private paths, or bind SQL that is given as text. */
const INWARD_FUNCTIONS = new Set([
  'current_query',
  'current_setting',
  'getenv',
  'getvariable',
  'json_serialize_plan',
  'pg_get_viewdef',
  'write_log',
]);

/**
 * Refuses all but reading. The lock on the instance is not enough: it lets a statement write to the files that it may
 * read, and list its settings.
 */
export function refuseAllButReading({ root, sql }: Tree): void {
  const check = (node: Node): void => {
    const { type } = node;
    const span = spanOfNode(node, sql) ?? sql.spanAt(0);
    const isOtherStatement = typeof type === 'string' && type.endsWith('_NODE') && !QUERY_NODES.has(type);
    if (isOtherStatement || (type === 'SHOW_REF' && !node.query)) throw notAQuery(span);
    const name = (type === 'TABLE_FUNCTION' ? node.function : node)?.function_name?.toLowerCase() ?? '';
    if (type === 'TABLE_FUNCTION' ? !TABLE_FUNCTIONS.includes(name) : INWARD_FUNCTIONS.has(name)) {
      const hint = `Add a file or a URL as a source, and name it in FROM. FROM also takes ${TABLE_FUNCTIONS.join(', ')}.`;
      throw new RiffleError('FORBIDDEN', `${name}() is not available: a query can reach only its snapshots.`, {
        hint: type === 'TABLE_FUNCTION' ? hint : 'Leave it out.',
        span,
      });
    }
    if (node.class === 'PARAMETER') {
      throw new RiffleError('UNSUPPORTED', 'A query takes no parameters.', { hint: `Use a variable: \${name}.`, span });
    }
    for (const child of childrenOf(node)) check(child);
  };
  check(root);
}
