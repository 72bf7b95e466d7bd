import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TlsOptions } from 'node:tls';
import { issueCertificate } from '../../../scripts/kafka/certificates.ts';
import { temporaryFolder } from '../../../scripts/temporary.ts';
import { USERS } from './access.ts';
import { HOST } from './routes.ts';

/** Paths of PEM files. The user's certificate signs in as `admin`. */
export interface CertificateFiles {
  readonly ca: string;
  readonly userCertificate: string;
  readonly userKey: string;
}

interface Certificates {
  readonly tls: TlsOptions;
  readonly files: CertificateFiles;
}

let issued: Certificates | undefined;

function issue(): Certificates {
  const issuer = issueCertificate("The double's authority", { isAuthority: true });
  const node = issueCertificate('kurrentdb-node', { issuer, hosts: [HOST, 'localhost'] });
  const user = issueCertificate(USERS.admin.username, { issuer });
  const folder = temporaryFolder('kurrent');
  const save = (name: string, pem: string): string => {
    writeFileSync(join(folder, name), pem);
    return join(folder, name);
  };
  return {
    tls: {
      cert: node.certificate,
      key: node.key,
      ca: issuer.certificate,
      requestCert: true,
      rejectUnauthorized: false,
    },
    files: {
      ca: save('ca.pem', issuer.certificate),
      userCertificate: save('user.pem', user.certificate),
      userKey: save('user.key', user.key),
    },
  };
}

/** Made once in a process, as keys are slow to make. */
export function certificates(): Certificates {
  issued ??= issue();
  return issued;
}
