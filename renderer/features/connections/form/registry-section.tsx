import type { ReactNode } from 'react';
import { splitUrl } from '../../../../shared/url-credentials.ts';
import { usesTls } from './draft.ts';
import { Choice, SecretField, Section, TextField, UrlField } from './fields.tsx';
import { TlsFields } from './tls-fields.tsx';
import type { Form } from './use-form.ts';

const AUTHS = { none: 'None', basic: 'Password', bearer: 'Bearer token' };

export function RegistrySection({ form }: { form: Form }): ReactNode {
  const { registryAuth } = form.draft;
  const url = form.draft.registryUrl.trim();
  return (
    <Section title="Schema Registry" summary={splitUrl(url).url}>
      <UrlField
        form={form}
        name="registryUrl"
        label="Registry URL"
        placeholder="http://localhost:8081"
        secret="registry"
        asUser={(registryUsername) => ({ registryUsername, registryAuth: 'basic' })}
      />
      {url && (
        <Choice
          label="Sign-in"
          names={AUTHS}
          value={registryAuth}
          onChange={(chosen) => form.change({ registryAuth: chosen })}
        />
      )}
      {url && registryAuth === 'bearer' && <SecretField form={form} name="registry" label="Registry token" />}
      {url && registryAuth === 'basic' && (
        <div className="form-pairs">
          <TextField form={form} name="registryUsername" label="Registry user" required />
          <SecretField form={form} name="registry" label="Registry password" />
        </div>
      )}
      {usesTls(url) && (
        <TlsFields form={form} name="registryFiles" keySecret="registryKey" trustSecret="registryTrustStore" />
      )}
    </Section>
  );
}
