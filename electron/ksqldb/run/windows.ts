import { unlessRefused } from '../../../shared/errors.ts';
import { canonicalName, type Duration, type Window } from '../../../shared/ksql/ast.ts';
import { parseDuration } from '../../../shared/ksql/check/windows.ts';
import { parseStatement } from '../../../shared/ksql/parser.ts';
import { UNIT_MS } from '../../../shared/ksql/words.ts';
import type { ServerSource } from '../../../shared/ksqldb.ts';
import type { WindowInfo } from '../../../shared/result.ts';

interface KeyWindow {
  readonly session: boolean;
  /** Absent where the size is not known. */
  readonly info?: WindowInfo;
}

/** The server's source says which field gives time, if any does, and calls the outcome this. */
const timeField = 'ROWTIME';

function millisOf({ amount, unit }: Duration): number {
  return amount * UNIT_MS[unit];
}

export function windowOfQuery(window: Window | undefined): KeyWindow | undefined {
  if (!window) return undefined;
  const advanceMs = millisOf(window.kind === 'hopping' ? window.advance : window.size);
  const session = window.kind === 'session';
  return { session, info: { ...(session && { session }), sizeMs: millisOf(window.size), advanceMs, timeField } };
}

/** DESCRIBE gives a window's kind but not its size, which only the statement that made the source has. */
function declaredWindow({ statement: text, windowType }: ServerSource): WindowInfo | undefined {
  return unlessRefused(() => {
    const statement = parseStatement(text);
    if (statement.kind === 'createAs') return windowOfQuery(statement.query.window)?.info;
    if (statement.kind !== 'createSource' || windowType !== 'TUMBLING') return undefined;
    const size = statement.properties.find(({ name }) => canonicalName(name) === 'WINDOW_SIZE')?.value;
    if (size?.kind !== 'string') return undefined;
    const sizeMs = parseDuration(size.value, size.span);
    return { sizeMs, advanceMs: sizeMs, timeField };
  });
}

export function windowOfSource(source: ServerSource): KeyWindow | undefined {
  return source.windowType && { session: source.windowType === 'SESSION', info: declaredWindow(source) };
}
