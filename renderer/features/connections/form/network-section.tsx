import { ArrowRight, Plus, X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { counted } from '../../../../shared/wording.ts';
import { Button, IconButton } from '../../../ui/button.tsx';
import { MAX_LENGTH, NOT_BLANK, SecretField, Section, TextField, UrlField } from './fields.tsx';
import type { Form } from './use-form.ts';

export function NetworkSection({ form }: { form: Form }): ReactNode {
  const { proxyAddress, addressMap, cap } = form.draft;
  const proxied = proxyAddress.trim() !== '';
  const summary = [
    proxied && 'SOCKS5 proxy',
    addressMap.length > 0 && counted(addressMap.length, 'mapping'),
    cap && `${cap} MB/s`,
  ];
  return (
    <Section title="Network" summary={summary.filter(Boolean).join(', ')}>
      <div className="form-pairs">
        <UrlField
          form={form}
          name="proxyAddress"
          label="SOCKS5 proxy"
          placeholder="None, or host:port"
          secret="proxy"
          asUser={(proxyUsername) => ({ proxyUsername })}
        />
        <TextField
          form={form}
          name="cap"
          label="Bandwidth cap (MB/s)"
          placeholder="No cap"
          type="number"
          min={0.001}
          step="any"
        />
        {proxied && <TextField form={form} name="proxyUsername" label="Proxy user" placeholder="None" />}
        <SecretField form={form} name="proxy" label="Proxy password" />
      </div>
      <AddressMap form={form} />
    </Section>
  );
}

function AddressMap({ form }: { form: Form }): ReactNode {
  const rows = form.draft.addressMap;
  const element = useRef<HTMLFieldSetElement>(null);
  const earlierCount = useRef(rows.length);
  // The test's report adds rows too, which may be out of sight.
  useEffect(() => {
    const added = [...(element.current?.querySelectorAll('input') ?? [])].slice(earlierCount.current * 2);
    earlierCount.current = rows.length;
    added[0]?.closest('details')?.setAttribute('open', '');
    (added.find(({ value }) => !value) ?? added.at(-1))?.focus();
  }, [rows.length]);
  return (
    <fieldset ref={element} className="field address-map">
      <legend>Address map</legend>
      <p>Behind a port-forward, says where to dial in place of the address that a broker advertises.</p>
      {rows.map((row, index) => {
        const input = (side: keyof typeof row, label: string, placeholder: string): ReactNode => (
          <input
            className="input"
            aria-label={`${label} ${index + 1}`}
            placeholder={placeholder}
            spellCheck={false}
            required={(row.advertised + row.local).trim() !== ''}
            pattern={NOT_BLANK}
            maxLength={MAX_LENGTH}
            value={row[side]}
            onChange={(event) => form.change({ addressMap: rows.with(index, { ...row, [side]: event.target.value }) })}
          />
        );
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: a row has nothing but its place and its changing text
          <div key={index} className="actions">
            {input('advertised', 'Advertised address', 'kafka-0.kafka.svc:9092')}
            <ArrowRight />
            {input('local', 'Local address', 'localhost:19092')}
            <IconButton
              icon={X}
              label={`Remove mapping ${index + 1}`}
              onClick={() => form.change({ addressMap: rows.toSpliced(index, 1) })}
            />
          </div>
        );
      })}
      <Button icon={Plus} onClick={() => form.change({ addressMap: [...rows, { advertised: '', local: '' }] })}>
        Add mapping
      </Button>
    </fieldset>
  );
}
