import type { TlsSettings } from '../../shared/kafka-settings.ts';
import type { Entries } from './entries.ts';

const INLINE_PEM = [
  'truststore.certificates',
  'keystore.certificate.chain',
  'keystore.key',
  'ca.pem',
  'certificate.pem',
  'key.pem',
];

interface Tls {
  readonly tls: TlsSettings;
  readonly key?: string;
  readonly trustStore?: string;
}

/** `prefix` is empty for the brokers' keys, and `schema.registry.` for the registry's. */
export function readTls(entries: Entries, prefix: string): Tls {
  const take = (name: string): string | undefined => entries.take(`${prefix}ssl.${name}`);
  const store = (name: string): string | undefined => {
    const [path, type] = [take(`${name}.location`), take(`${name}.type`)];
    // Java has written PKCS#12 by default since version 9, whatever the file is called, so the path is kept.
    if (path && /(^|\.)(jks|jceks)$/i.test(type ?? path)) {
      entries.warn(
        `${prefix}ssl.${name}.location seems to be a JKS file, and Riffle reads PEM and PKCS#12. Convert it with: keytool -importkeystore -srckeystore FILE -destkeystore ${name}.p12 -deststoretype PKCS12`,
      );
    }
    return path;
  };

  for (const name of INLINE_PEM.filter(take)) {
    entries.block(
      `${prefix}ssl.${name} holds PEM text, and Riffle reads certificates and keys from files. Save it as one.`,
    );
  }
  const [hostCheck, chainCheck] = ['ssl.endpoint.identification.algorithm', 'enable.ssl.certificate.verification'];
  const checksOff = [hostCheck, chainCheck]
    .map((key) => prefix + key)
    .filter((key) => /^(|none|false)$/i.test(entries.take(key) ?? entries.peek(key) ?? 'absent'));
  if (checksOff.length > 0) {
    entries.warn(`Riffle always verifies certificates and host names, in spite of ${checksOff.join(' and ')}.`);
  }

  const caFile = take('ca.location') ?? store('truststore');
  const keyStore = store('keystore');
  const certificateFile = keyStore ?? take('certificate.location');
  const [storePassword, keyPassword] = [keyStore && take('keystore.password'), certificateFile && take('key.password')];
  return {
    // librdkafka's "probe" asks for the system's authorities.
    tls: {
      caFile: caFile === 'probe' ? undefined : caFile,
      certificateFile,
      keyFile: keyStore ? undefined : take('key.location'),
    },
    key: storePassword ?? keyPassword,
    trustStore: caFile && take('truststore.password'),
  };
}
