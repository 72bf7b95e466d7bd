import type { ReactNode } from 'react';
import { CREDENTIALS_NEED_TLS } from '../../../../shared/kurrent-string.ts';
import { Banner } from '../../../ui/banner.tsx';
import { SignInFields } from './endpoint-fields.tsx';
import { SegmentsField, TextField } from './fields.tsx';
import { TlsFields } from './tls-fields.tsx';
import type { Form } from './use-form.ts';

const NODES = { leader: 'Leader', follower: 'Follower', random: 'Any', readOnlyReplica: 'Read-only replica' };

export function KurrentFields({ form }: { form: Form }): ReactNode {
  const { hosts, discover, nodePreference, serverTls, serverAuth } = form.draft;
  const { pasted } = form;
  const isString = hosts.includes('://');
  const several = !isString && /[^\s,][\s,]+[^\s,]/.test(hosts);
  return (
    <div className="form server-fields">
      <TextField
        form={form}
        name="hosts"
        label="Hosts or connection string"
        help="host:port addresses, separated by commas. A kurrentdb:// string fills in the form."
        placeholder="localhost:2113"
        required
        onChange={({ target: { value }, nativeEvent }) => {
          // One that is typed is read only once it is finished, but one that is dropped or dictated arrives whole.
          const { data } = nativeEvent as InputEvent;
          if (value.includes('://') && data === value) form.applyString(value);
          else form.change({ hosts: value });
        }}
        onBlur={() => isString && form.applyString(hosts)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || !isString) return;
          event.preventDefault();
          form.applyString(hosts);
        }}
      />
      {pasted?.kind === 'refused' && <Banner tone="error" {...pasted.error} />}
      {pasted?.kind === 'read' && (
        <Banner
          tone="info"
          message="Filled from the connection string."
          hint={pasted.notes.filter((note) => note !== CREDENTIALS_NEED_TLS).join(' ')}
        />
      )}
      {!several && (
        <SegmentsField
          label="Nodes"
          names={{ off: 'This one only', on: 'Discover by gossip' }}
          value={discover ? 'on' : 'off'}
          onChange={(value) => form.change({ discover: value === 'on' })}
        />
      )}
      {(discover || several) && (
        <SegmentsField
          label="Prefer"
          names={NODES}
          value={nodePreference}
          onChange={(chosen) => form.change({ nodePreference: chosen })}
        />
      )}
      <SegmentsField
        label="Encryption"
        names={{ off: 'None', on: 'TLS' }}
        value={serverTls ? 'on' : 'off'}
        onChange={(value) => form.change({ serverTls: value === 'on' })}
      />
      {serverTls && <TlsFields form={form} name="serverFiles" keySecret="key" trustSecret="trustStore" />}
      <SignInFields form={form} endpoint="server" />
      {!serverTls && serverAuth !== 'none' && <Banner tone="warning" message={CREDENTIALS_NEED_TLS} />}
    </div>
  );
}
