import './facts.css';
import type { ReactNode } from 'react';

/** A line of named values. One that is undefined is left out. */
export function Facts({ facts }: { facts: Readonly<Record<string, ReactNode>> }): ReactNode {
  return (
    <dl className="facts fill">
      {Object.entries(facts).map(
        ([name, value]) =>
          value !== undefined && (
            <div key={name}>
              <dt className="caption">{name}</dt>
              <dd className="truncate">{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
