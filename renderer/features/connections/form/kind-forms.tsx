import type { ReactNode } from 'react';
import { splitUrl } from '../../../../shared/url-credentials.ts';
import type { Draft } from './draft.ts';
import { EndpointFields } from './endpoint-fields.tsx';
import { Section, TextField } from './fields.tsx';
import { KurrentFields } from './kurrent-fields.tsx';
import { NetworkSection } from './network-section.tsx';
import { SecuritySection } from './security-section.tsx';
import type { Form } from './use-form.ts';

interface KindForm {
  readonly name: string;
  readonly description: string;
  /** A client's config can fill it in. */
  readonly takesConfig?: boolean;
  readonly Fields: (props: { form: Form }) => ReactNode;
}

function KafkaFields({ form }: { form: Form }): ReactNode {
  return (
    <>
      <TextField
        form={form}
        name="bootstrap"
        label="Bootstrap servers"
        help="One or more host:port addresses, separated by commas."
        placeholder="localhost:9092"
        required
      />
      <div>
        <SecuritySection form={form} />
        <Section title="Schema Registry" summary={splitUrl(form.draft.registryUrl.trim()).url}>
          <EndpointFields form={form} endpoint="registry" placeholder="http://localhost:8081" />
        </Section>
        <NetworkSection form={form} />
      </div>
    </>
  );
}

function ServerFields({ form, placeholder }: { form: Form; placeholder: string }): ReactNode {
  return (
    <div className="form server-fields">
      <EndpointFields
        form={form}
        endpoint="server"
        placeholder={placeholder}
        help="An https:// address also takes a CA and a client certificate."
      />
    </div>
  );
}

export const FORMS: Readonly<Record<Draft['kind'], KindForm>> = {
  kafka: {
    name: 'Kafka',
    description: 'Reading joins no consumer group and commits no offset.',
    takesConfig: true,
    Fields: KafkaFields,
  },
  ksqldb: {
    name: 'ksqlDB',
    description: 'Queries run on the server. Nothing there changes until you allow writes.',
    Fields: ({ form }) => <ServerFields form={form} placeholder="http://localhost:8088" />,
  },
  kurrent: {
    name: 'KurrentDB',
    description: 'Reading acknowledges nothing, and nothing changes until you allow writes.',
    Fields: KurrentFields,
  },
  feldera: {
    name: 'Feldera',
    description: 'Pipelines run on the server. Nothing there changes until you allow writes.',
    Fields: ({ form }) => <ServerFields form={form} placeholder="http://localhost:8080" />,
  },
};

export const KIND_NAMES = Object.fromEntries(Object.entries(FORMS).map(([kind, { name }]) => [kind, name])) as Record<
  Draft['kind'],
  string
>;
