import './editor.css';
import { memo, type ReactNode } from 'react';
import { colouredSpans } from './highlighting.ts';

/** ksql to read, in the editor's colours. */
export const KsqlCode = memo(({ text }: { text: string }): ReactNode => {
  let end = 0;
  const parts = colouredSpans(text).flatMap(({ className, span }) => {
    const plain = text.slice(end, span.start);
    end = span.end;
    return [
      plain,
      <span key={span.start} className={className}>
        {text.slice(span.start, span.end)}
      </span>,
    ];
  });
  return (
    <pre className="ksql-code">
      {parts}
      {text.slice(end)}
    </pre>
  );
});
