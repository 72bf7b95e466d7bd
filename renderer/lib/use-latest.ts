import { useEffect, useRef, useState } from 'react';

/**
 * The latest answer to arrive, with what it answers. Asks one at a time, so that an arrow key held down skips
 * questions and does not pile up large answers. `ask` must keep its identity.
 */
export function useLatest<Question, Answer>(
  question: Question,
  ask: (question: Question) => Promise<Answer>,
): { question: Question; answer: Answer } | undefined {
  const [latest, setLatest] = useState<{ question: Question; answer: Answer }>();
  const queue = useRef<Promise<void>>(Promise.resolve());
  useEffect(() => {
    let wanted = true;
    queue.current = queue.current.then(async () => {
      if (wanted) setLatest({ question, answer: await ask(question) });
    });
    return () => {
      wanted = false;
    };
  }, [question, ask]);
  return latest;
}
