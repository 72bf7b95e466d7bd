import { Check, Minus, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import {
  type CaseResult,
  isMatch,
  type Piece,
  type RecordPair,
  summarize,
  type TopicDiff,
} from '../../../shared/testbench.ts';
import { counted } from '../../../shared/wording.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Modal } from '../../ui/modal.tsx';
import { ErrorState } from '../../ui/states.tsx';
import { Problems } from '../status/problems-dialog.tsx';

const PAGE = 200;

export function CaseResultView({ result, statements }: { result: CaseResult; statements: string }): ReactNode {
  const [showingProblems, setShowingProblems] = useState(false);
  if (result.kind !== 'ran') {
    if (!result.passed)
      return <ErrorState error={result.error} text={result.kind === 'refused' ? statements : undefined} />;
    return <Banner tone="good" message="Refused, as expected." hint={result.error.message} />;
  }
  const { refusalExpected, problems, topics, notices } = result;
  const [problem] = problems;
  return (
    <>
      {refusalExpected && <Banner tone="error" message="A refusal was expected, but the statements ran." />}
      {notices.map((notice) => (
        <Banner key={notice} tone="warning" message={notice} />
      ))}
      {problem && (
        <Banner
          tone="warning"
          message={`${problems.length === 1 ? 'A record' : 'Some records'} ${problem.kind === 'failed' ? 'made an expression fail' : 'could not be decoded'}.`}
          hint={`${problem.position}: ${problem.cause}`}
        >
          <Button onClick={() => setShowingProblems(true)}>Show records</Button>
        </Banner>
      )}
      {topics.length === 0 && (
        <p className="diff-note muted">The statements wrote no records, and none are expected.</p>
      )}
      {topics.map((diff) => (
        <Topic key={diff.topic} diff={diff} />
      ))}
      {showingProblems && (
        <Modal
          wide
          title="Undecodable and failed records"
          description="An undecodable record gives no row. An expression that fails gives NULL."
          onClose={() => setShowingProblems(false)}
        >
          <Problems problems={problems} total={problems.length} />
        </Modal>
      )}
    </>
  );
}

function Topic({ diff }: { diff: TopicDiff }): ReactNode {
  const { topic, checked, pairs } = diff;
  const firstWrong = checked ? pairs.findIndex((pair) => !isMatch(pair)) : -1;
  // A long list opens on the page that holds its first difference.
  const [start, setStart] = useState(Math.floor(Math.max(0, firstWrong) / PAGE) * PAGE);
  const [end, setEnd] = useState(start + PAGE);
  return (
    <details className="diff-topic" open={checked} aria-label={topic}>
      <summary>
        <strong className="truncate">{topic}</strong>
        <span className={firstWrong < 0 ? 'muted' : 'problem-cause'}>{summarize(diff)}</span>
      </summary>
      {start > 0 && (
        <Button variant="quiet" onClick={() => setStart(start - PAGE)}>
          Show more of the {counted(start, 'earlier record')}
        </Button>
      )}
      <ol>
        {[...pairs.entries()].slice(start, end).map(([index, pair]) => (
          <Pair key={index} pair={pair} checked={checked} />
        ))}
      </ol>
      {end < pairs.length && (
        <Button variant="quiet" onClick={() => setEnd(end + PAGE)}>
          Show more of the {counted(pairs.length - end, 'later record')}
        </Button>
      )}
    </details>
  );
}

function Pair({ pair, checked }: { pair: RecordPair; checked: boolean }): ReactNode {
  const { number, expected, actual } = pair;
  return (
    <li>
      {actual && (!checked || isMatch(pair)) ? (
        <Line number={number} side={checked ? 'matches' : 'written'} pieces={actual} />
      ) : (
        <>
          {expected && <Line number={number} side={actual ? 'expected' : 'missing'} pieces={expected} />}
          {actual && (
            <Line number={expected ? undefined : number} side={expected ? 'actual' : 'unexpected'} pieces={actual} />
          )}
        </>
      )}
    </li>
  );
}

const ICONS = { matches: Check, written: undefined, expected: Minus, missing: Minus, actual: Plus, unexpected: Plus };

function Line({
  number,
  side,
  pieces,
}: {
  number?: number;
  side: keyof typeof ICONS;
  pieces: readonly Piece[];
}): ReactNode {
  const Icon = ICONS[side];
  return (
    <div className="diff-line" data-side={side}>
      <span className="diff-number figures">{number}</span>
      <span className="diff-side">
        {Icon && <Icon />}
        {side}
      </span>
      <code className="prose">
        {[...pieces.entries()].map(([index, { text, differs }]) => (differs ? <mark key={index}>{text}</mark> : text))}
      </code>
    </div>
  );
}
