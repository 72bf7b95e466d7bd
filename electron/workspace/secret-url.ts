import { RiffleError } from '../../shared/errors.ts';
import { secretInUrl } from '../../shared/url-secrets.ts';

/** A URL is saved as it stands, so it must hold no password and no signature. The messages repeat neither. */
export function refuseSecretUrl(text: string): void {
  if (!URL.canParse(text))
    throw new RiffleError('INVALID_ADDRESS', 'This is not a valid URL.', { hint: 'Check its host and port.' });
  const secret = secretInUrl(text) ?? secretInUrl(new URL(text).href);
  if (secret) {
    throw new RiffleError('INVALID_ADDRESS', `This URL holds ${secret}, and Riffle saves no secret in its workspace.`, {
      hint: 'Download the file and add that, or read the URL with riffle query --file.',
    });
  }
}
