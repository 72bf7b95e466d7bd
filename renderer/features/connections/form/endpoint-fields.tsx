import type { ReactNode } from 'react';
import { type Endpoint, usesTls } from './draft.ts';
import { SecretField, SegmentsField, TextField, UrlField } from './fields.tsx';
import { TlsFields } from './tls-fields.tsx';
import type { Form } from './use-form.ts';

const AUTHS = { none: 'None', basic: 'Password', bearer: 'Bearer token' };

const API_KEY = 'API key';

const LABELS = {
  registry: { url: 'Registry URL', user: 'Registry user', password: 'Registry password', token: 'Registry token' },
  server: { url: 'URL', user: 'User', password: 'Password', token: 'Token' },
};

const FILE_SECRETS = {
  registry: { keySecret: 'registryKey', trustSecret: 'registryTrustStore' },
  server: { keySecret: 'key', trustSecret: 'trustStore' },
} as const;

interface EndpointFieldsProps {
  readonly form: Form;
  readonly endpoint: Endpoint;
  readonly placeholder: string;
  readonly help?: string;
}

export function EndpointFields({ form, endpoint, ...urlField }: EndpointFieldsProps): ReactNode {
  const labels = LABELS[endpoint];
  const url = form.draft[`${endpoint}Url`].trim();
  const required = endpoint === 'server';
  return (
    <>
      <UrlField
        form={form}
        name={`${endpoint}Url`}
        label={labels.url}
        required={required}
        secret={endpoint}
        asUser={(username) => ({ [`${endpoint}Username`]: username, [`${endpoint}Auth`]: 'basic' })}
        {...urlField}
      />
      {(required || url) && <SignInFields form={form} endpoint={endpoint} />}
      {usesTls(url) && <TlsFields form={form} name={`${endpoint}Files`} {...FILE_SECRETS[endpoint]} />}
    </>
  );
}

export function SignInFields({ form, endpoint }: Pick<EndpointFieldsProps, 'form' | 'endpoint'>): ReactNode {
  const labels = LABELS[endpoint];
  const auth = form.draft[`${endpoint}Auth`];
  const takesKey = form.draft.kind === 'feldera';
  return (
    <>
      <SegmentsField
        label="Sign-in"
        names={takesKey ? { ...AUTHS, bearer: API_KEY } : AUTHS}
        value={auth}
        onChange={(chosen) => form.change({ [`${endpoint}Auth`]: chosen })}
      />
      {auth === 'bearer' && <SecretField form={form} name={endpoint} label={takesKey ? API_KEY : labels.token} />}
      {auth === 'basic' && (
        <div className="form-pairs">
          <TextField form={form} name={`${endpoint}Username`} label={labels.user} required />
          <SecretField form={form} name={endpoint} label={labels.password} />
        </div>
      )}
    </>
  );
}
