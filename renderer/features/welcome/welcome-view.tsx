import './welcome.css';
import { ChevronDown, Play, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Command } from '../../../shared/commands.ts';
import type { ErrorInfo } from '../../../shared/errors.ts';
import { EXAMPLES, type Example } from '../../../shared/examples.ts';
import { shortcutLabel } from '../../lib/commands.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Menu, MenuAction } from '../../ui/menu.tsx';
import { CONNECTION_ICONS } from '../connections/store.ts';
import { LANGUAGE_LABELS } from '../fluent/language-switch.tsx';
import { QueryCode } from '../query/query-code.tsx';
import { useWorkspace } from '../workspace/store.ts';
import { openExample, startExample } from './actions.ts';

const KEYS: readonly (readonly [Command, string])[] = [
  ['palette', 'Find anything'],
  ['run', 'Run'],
  ['history', 'History'],
  ['shortcuts', 'All shortcuts'],
];

const SERVERS: Partial<Record<Example['on'], string>> = {
  kafka: 'Kafka',
  ksqldb: 'ksqlDB',
  kurrent: 'KurrentDB',
  feldera: 'Feldera',
};

export function WelcomeView(): ReactNode {
  const [error, setError] = useState<ErrorInfo>();
  const start = (example: Example): void => void startExample(example).then(setError);
  return (
    <div className="column">
      {error && <Banner tone="error" message={error.message} hint={error.hint} onDismiss={() => setError(undefined)} />}
      <div className="welcome fill">
        <header>
          <h2>Get started</h2>
          <p className="muted">Each example opens in a tab of its own, to change as you like.</p>
          <ul className="welcome-keys">
            {KEYS.map(([command, label]) => (
              <li key={command}>
                <kbd>{shortcutLabel(command)}</kbd> <span className="muted">{label}</span>
              </li>
            ))}
          </ul>
        </header>
        {Object.entries(EXAMPLES).map(([heading, examples]) => (
          <section key={heading} aria-label={heading}>
            <h3>{heading}</h3>
            <ul className="examples">
              {examples.map((example) => (
                <ExampleRow key={example.title} example={example} onStart={() => start(example)} />
              ))}
            </ul>
          </section>
        ))}
      </div>
    </div>
  );
}

interface ExampleProps {
  readonly example: Example;
  readonly onStart: () => void;
}

function ExampleRow({ example, onStart }: ExampleProps): ReactNode {
  const { title, about, on, language, text } = example;
  return (
    <li>
      <div className="example-about">
        <p>
          <strong>{SERVERS[on] ?? LANGUAGE_LABELS[language]}</strong> {title}
        </p>
        <p className="muted">{about}</p>
        <StartButton example={example} onStart={onStart} />
      </div>
      <QueryCode text={text} language={language} />
    </li>
  );
}

/** Nothing runs on a server until it has been chosen by name. */
function StartButton({ example, onStart }: ExampleProps): ReactNode {
  const { title, on } = example;
  const fitting = useWorkspace((state) => state.connections).filter(({ kind }) => kind === on);
  if (fitting.length === 0) {
    const [icon, label] = SERVERS[on] ? [Plus, 'Connect…'] : [Play, 'Try'];
    return (
      <Button icon={icon} aria-label={`${label}: ${title}`} onClick={onStart}>
        {label}
      </Button>
    );
  }
  const trigger = (
    <Button aria-label={`Try on: ${title}`}>
      Try on <ChevronDown />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      {fitting.map(({ id, name }) => (
        <MenuAction key={id} icon={CONNECTION_ICONS[on]} label={name} onSelect={() => openExample(example, id)} />
      ))}
      <MenuAction icon={Plus} label="A new connection…" onSelect={onStart} />
    </Menu>
  );
}
