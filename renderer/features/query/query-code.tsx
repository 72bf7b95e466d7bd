import type { ReactNode } from 'react';
import type { Language } from '../../../shared/language.ts';
import { KsqlCode } from '../editor/ksql-code.tsx';

/** A query to read. ksql's colours suit SQL too, and would mislead in the other languages. */
export function QueryCode({ text, language = 'ksql' }: { text: string; language?: Language }): ReactNode {
  const shown = text.trim();
  const coloured = language === 'ksql' || language === 'sql';
  return (
    <div className="code-block">{coloured ? <KsqlCode text={shown} /> : <pre className="ksql-code">{shown}</pre>}</div>
  );
}
