import type { ReactNode } from 'react';
import { Banner } from '../../../ui/banner.tsx';
import type { Draft } from './draft.ts';
import { SecretField, Section, SegmentsField, TextField, UrlField } from './fields.tsx';
import { TlsFields } from './tls-fields.tsx';
import type { Form } from './use-form.ts';

const MECHANISMS: Record<Draft['mechanism'], string> = {
  none: 'None',
  PLAIN: 'PLAIN',
  'SCRAM-SHA-256': 'SCRAM-SHA-256',
  'SCRAM-SHA-512': 'SCRAM-SHA-512',
  OAUTHBEARER: 'OAuth',
  AWS_MSK_IAM: 'MSK IAM',
};

export function SecuritySection({ form }: { form: Form }): ReactNode {
  const { tls, files, mechanism } = form.draft;
  const summary = [
    tls && (files.certificateFile ? 'Mutual TLS' : 'TLS'),
    mechanism !== 'none' && MECHANISMS[mechanism],
  ];
  const exposed = !tls && mechanism !== 'none' && !mechanism.startsWith('SCRAM');
  return (
    <Section title="Security" summary={summary.filter(Boolean).join(', ')}>
      <SegmentsField
        label="Encryption"
        names={{ off: 'None', on: 'TLS' }}
        value={tls ? 'on' : 'off'}
        onChange={(value) => form.change({ tls: value === 'on' })}
      />
      {tls && <TlsFields form={form} name="files" keySecret="key" trustSecret="trustStore" />}
      <SegmentsField
        label="Sign-in"
        names={MECHANISMS}
        value={mechanism}
        onChange={(chosen) => form.change({ mechanism: chosen, tls: tls || chosen === 'AWS_MSK_IAM' })}
      />
      {mechanism !== 'none' && (
        <div className="form-pairs">
          <SignInFields form={form} />
        </div>
      )}
      {exposed && (
        <Banner
          tone="warning"
          message={`Without TLS, the ${mechanism === 'PLAIN' ? 'password' : 'token'} crosses the network in the clear.`}
        />
      )}
    </Section>
  );
}

function SignInFields({ form }: { form: Form }): ReactNode {
  switch (form.draft.mechanism) {
    case 'OAUTHBEARER':
      return (
        <>
          <div className="both">
            <UrlField
              form={form}
              name="tokenUrl"
              label="Token URL"
              placeholder="https://login.example.com/oauth2/token"
              required
              secret="sasl"
              asUser={(clientId) => ({ clientId })}
            />
          </div>
          <TextField form={form} name="clientId" label="Client id" required />
          <SecretField form={form} name="sasl" label="Client secret" />
          <TextField form={form} name="scope" label="Scope" placeholder="None" />
          <TextField
            form={form}
            name="extensions"
            label="Extensions"
            placeholder="name=value, name=value"
            pattern="\s*[^,=\s]+\s*=.*"
            title="name=value, name=value"
          />
        </>
      );
    case 'AWS_MSK_IAM':
      return (
        <>
          <TextField form={form} name="region" label="AWS region" placeholder="eu-west-1" required />
          <TextField form={form} name="profile" label="AWS profile" placeholder="Your default credentials" />
          <div className="both">
            <TextField form={form} name="roleArn" label="Role to assume" placeholder="None, or arn:aws:iam::…" />
          </div>
        </>
      );
    default:
      return (
        <>
          <TextField form={form} name="username" label="User" required />
          <SecretField form={form} name="sasl" label="Password" />
        </>
      );
  }
}
