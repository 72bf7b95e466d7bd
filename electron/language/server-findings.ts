import { RiffleError } from '../../shared/errors.ts';
import type { Select } from '../../shared/ksql/ast.ts';
import { relationsOf } from '../../shared/ksql/check/catalog.ts';
import { checkSelect } from '../../shared/ksql/check/select.ts';
import type { Finding } from '../../shared/language.ts';
import type { ServerCatalog } from './server-catalog.ts';

/** Which pseudocolumns there are, and where they may stand, depends on the server's version. */
const PSEUDOCOLUMN = /(^|")(ROW|WINDOW)/i;

/**
 * A server has statements, functions and formats that Riffle lacks, so all that is remarked on is a name that its
 * schemas do not have. Those may be out of date, which makes it a warning.
 */
export function unknownNames(query: Select, catalog: ServerCatalog): Finding[] {
  try {
    for (const name of relationsOf(query)) catalog.source(name);
    checkSelect(query, catalog, { persistent: false });
    return [];
  } catch (error) {
    if (!(error instanceof RiffleError)) throw error;
    const { code, message, hint, span } = error;
    const isName = code === 'UNKNOWN_TOPIC' || (code === 'UNKNOWN_COLUMN' && !PSEUDOCOLUMN.test(message));
    return isName && span && catalog.isComplete ? [{ severity: 'warning', message, hint, span }] : [];
  }
}
