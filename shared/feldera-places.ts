import type { Span } from './errors.ts';
import type { CompilerMessage } from './feldera.ts';

/** A place past the end of its line or of the program is moved back to it. The compiler counts UTF-16 units too. */
export function spanOfPlace(code: string, place: NonNullable<CompilerMessage['place']>): Span {
  const breaks = [...code.matchAll(/\r\n?|\n/g)];
  const offsetOf = (line: number, columnsBefore: number): number => {
    if (line > breaks.length + 1) return code.length;
    const before = breaks[line - 2];
    const start = before ? before.index + before[0].length : 0;
    return Math.min(start + columnsBefore, breaks[line - 1]?.index ?? code.length);
  };
  const start = offsetOf(place.line, place.column - 1);
  return { start, end: Math.max(start, offsetOf(place.endLine, place.endColumn)) };
}
