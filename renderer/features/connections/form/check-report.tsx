import { Check, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { type CheckedServer, type ConnectionCheck, STEP_NAMES } from '../../../../shared/connection-check.ts';
import { counted } from '../../../../shared/wording.ts';
import { Banner } from '../../../ui/banner.tsx';
import { Button } from '../../../ui/button.tsx';
import type { Form } from './use-form.ts';

/** Its advertised address leads nowhere from here, or may lead to something else. */
function needsMapping({ failure, mappedTo }: CheckedServer): boolean {
  if (!failure || mappedTo) return false;
  return failure.error.code === 'ADVERTISED_LISTENER' || failure.step === 'settings' || failure.step === 'clusterId';
}

export function CheckReport({ check, form }: { check: ConnectionCheck; form: Form }): ReactNode {
  const brokers = check.servers.filter(({ name }) => name.startsWith('Broker'));
  const unreachable = brokers.filter(needsMapping);
  const addMappings = (): void => {
    const { addressMap, bootstrap } = form.draft;
    // With one broker, the address that answered must be its own.
    const local = brokers.length === 1 && !/[\s,]/.test(bootstrap.trim()) ? bootstrap.trim() : '';
    form.change({ addressMap: [...addressMap, ...unreachable.map(({ address }) => ({ advertised: address, local }))] });
  };
  return (
    <>
      {check.kind === 'ok' ? (
        <Banner
          tone="good"
          message={
            'summary' in check
              ? `Connected: ${check.summary}.`
              : `Connected: ${counted(check.brokers, 'broker')}, ${counted(check.topics, 'topic')}.`
          }
        />
      ) : (
        <Banner tone="error" {...check.error}>
          {unreachable.length > 0 && <Button onClick={addMappings}>Add to address map</Button>}
        </Banner>
      )}
      <ul className="checked-servers" aria-label="Steps">
        {check.servers.map((server) => (
          <Server
            key={`${server.name} ${server.address}`}
            server={server}
            told={check.kind === 'failed' ? check.error.message : undefined}
          />
        ))}
      </ul>
    </>
  );
}

/** `told` is the message that the banner already gives. */
function Server({ server, told }: { server: CheckedServer; told: string | undefined }): ReactNode {
  const { name, address, mappedTo, passed, failure } = server;
  const route = mappedTo ? `${address} → ${mappedTo}` : address;
  return (
    <li aria-label={name}>
      <span>{name}</span>
      <span className="truncate prose muted" title={route}>
        {route}
      </span>
      <p className="steps">
        {passed.map((step) => (
          <span key={step}>
            <Check role="img" aria-label="Passed" />
            {STEP_NAMES[step]}
          </span>
        ))}
        {failure && (
          <span className="failed">
            <X role="img" aria-label="Failed" />
            {STEP_NAMES[failure.step]}
          </span>
        )}
      </p>
      {failure && failure.error.message !== told && (
        <p className="prose">
          {failure.error.message} <span className="muted">{failure.error.hint}</span>
        </p>
      )}
    </li>
  );
}
