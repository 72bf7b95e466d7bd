import type { Pipeline } from '../../../shared/feldera.ts';
import { spanOfPlace } from '../../../shared/feldera-places.ts';
import type { Problem } from '../editor/diagnostics.ts';

/** As the editor holds it. Every line and column stays where it was. */
export function withLineFeeds(program: string): string {
  return program.replace(/\r\n?/g, '\n');
}

export function problemsOf({ code, messages }: Pick<Pipeline, 'code' | 'messages'>): Problem[] {
  const text = withLineFeeds(code);
  const lastCharacter = Math.max(0, text.trimEnd().length - 1);
  return messages.flatMap(({ warning, message, place }) => {
    if (!place) return [];
    const { start, end } = spanOfPlace(text, place);
    // An unexpected end lies past the text, where there is nothing to underline.
    return { message, severity: warning ? 'warning' : 'error', span: { start: Math.min(start, lastCharacter), end } };
  });
}
