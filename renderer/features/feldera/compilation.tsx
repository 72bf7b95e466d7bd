import { Check, Circle, CircleAlert, TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CompilerMessage, Pipeline } from '../../../shared/feldera.ts';
import { counted } from '../../../shared/wording.ts';
import { Spinner } from '../../ui/states.tsx';
import { FAILURES, STAGES } from './state.ts';

type Place = NonNullable<CompilerMessage['place']>;

const MARKS = { done: <Check />, current: <Spinner />, failed: <X />, ahead: <Circle /> };
const ORDER = Object.keys(STAGES);

function Stages({ compilation }: Pick<Pipeline, 'compilation'>): ReactNode {
  const failure = FAILURES[compilation];
  const reached = compilation === 'Success' ? ORDER.length + 1 : ORDER.indexOf(failure?.stage ?? compilation);
  return (
    <ol className="pipeline-stages" aria-label="Stages">
      {[...Object.values(STAGES), 'Ready'].map((label, index) => {
        const here = failure ? 'failed' : 'current';
        const standing = index === reached ? here : index < reached ? 'done' : 'ahead';
        return (
          <li key={label} data-standing={standing} aria-current={index === reached && 'step'}>
            {MARKS[standing]}
            {standing === 'failed' ? failure?.label : label}
          </li>
        );
      })}
    </ol>
  );
}

interface CompilationProps {
  readonly pipeline: Pipeline;
  /** Absent while the editor holds another text than the one that was compiled. */
  readonly onShow?: (place: Place) => void;
}

export function Compilation({ pipeline, onShow }: CompilationProps): ReactNode {
  const { compilation, messages, tables, views } = pipeline;
  return (
    <div className="pipeline-compilation">
      <Stages compilation={compilation} />
      {compilation === 'Success' && (
        <p className="muted">
          Compiled: {counted(tables.length, 'table')}, {counted(views.length, 'view')}.
        </p>
      )}
      {compilation === 'CompilingRust' && <p className="muted">This stage can take minutes. A start waits for it.</p>}
      <ul className="pipeline-messages" aria-label="Compiler messages">
        {messages
          .toSorted((a, b) => Number(a.warning) - Number(b.warning))
          .map(({ warning, message, place }, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: messages may repeat, and the list is replaced whole
            <li key={index} data-warning={warning}>
              {warning ? (
                <TriangleAlert role="img" aria-label="Warning" />
              ) : (
                <CircleAlert role="img" aria-label="Error" />
              )}
              {place && (
                <button type="button" title="Show in the program" disabled={!onShow} onClick={() => onShow?.(place)}>
                  {place.line}:{place.column}
                </button>
              )}
              <pre>{message}</pre>
            </li>
          ))}
      </ul>
    </div>
  );
}
