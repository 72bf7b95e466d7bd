import { RiffleError } from '../../shared/errors.ts';

const SECRET_NAME =
  /(?<!de|as)sig|token|secret|pass(?!eng)|pwd|credential|auth(?!or$)|key$|session|jwt|hmac|^(?:code|sas)$/i;
/** Long, and a mixture of letters and digits. */
const RANDOM_VALUE = /^(?=.*\d)(?=.*[a-z])(?!\d{4}-\d\d-\d\dT)[\w+/=.~ -]{16,}$/i;

const WAY_ON = 'Download the file and add that, or read the URL with riffle query --file.';

/** A URL is saved as it stands, so it must hold no password and no signature. The messages repeat neither. */
export function refuseSecretUrl(text: string): void {
  if (!URL.canParse(text))
    throw new RiffleError('INVALID_ADDRESS', 'This is not a valid URL.', { hint: 'Check its host and port.' });
  const { username, password, search, hash } = new URL(text);
  const refuse = (what: string): never => {
    throw new RiffleError('INVALID_ADDRESS', `This URL holds ${what}, and Riffle saves no secret in its workspace.`, {
      hint: WAY_ON,
    });
  };
  // A bare / in a password can make its user pass for a host with no dots, and its start for a port.
  if (username || password || /^\w+:\/\/(?!localhost:)[^/.]*:\d*\/[^/]*@/.test(text))
    refuse('a user name or a password');
  for (const [name, value] of new URLSearchParams(`${search}&${hash.slice(1)}`)) {
    if (SECRET_NAME.test(name) || RANDOM_VALUE.test(value || name))
      refuse('a signature or a token in its query string');
  }
}
