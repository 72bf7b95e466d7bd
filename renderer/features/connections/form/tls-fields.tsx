import type { ReactNode } from 'react';
import type { SecretName } from '../../../../shared/kafka-secrets.ts';
import type { Endpoint, Files } from './draft.ts';
import { FileField, SecretField } from './fields.tsx';
import type { Form } from './use-form.ts';

const PEM_FILE = /\.(pem|crt|cer|cert)$/i;
const PKCS12_FILE = /\.(p12|pfx)$/i;

interface TlsFieldsProps {
  readonly form: Form;
  readonly name: 'files' | `${Endpoint}Files`;
  readonly keySecret: SecretName;
  readonly trustSecret: SecretName;
}

export function TlsFields({ form, name, keySecret, trustSecret }: TlsFieldsProps): ReactNode {
  const files = form.draft[name];
  const file = (field: keyof Files, label: string, placeholder: string): ReactNode => (
    <FileField
      label={label}
      placeholder={placeholder}
      path={files[field]}
      onChange={(path) => form.change({ [name]: { ...files, [field]: path } })}
    />
  );
  const trustSlot = form.slots.find((slot) => slot.name === trustSecret);
  const hasTrustPassword = trustSlot && (!PEM_FILE.test(files.caFile) || form.standing(trustSlot) === 'lost');
  const hasKeyFile = files.keyFile || (files.certificateFile && !PKCS12_FILE.test(files.certificateFile));
  return (
    <div className="form-pairs">
      {file('caFile', 'CA certificate', 'Public authorities')}
      {hasTrustPassword && <SecretField form={form} name={trustSecret} label="Trust store password" />}
      {file('certificateFile', 'Client certificate', 'None; PEM or PKCS#12')}
      {hasKeyFile && file('keyFile', 'Client key', "In the certificate's file")}
      <SecretField form={form} name={keySecret} label="Key passphrase" />
    </div>
  );
}
