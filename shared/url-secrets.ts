import { percentDecoded } from './url-credentials.ts';

const WITH_USER = /^\w+:\/\/[^/?#]+@/;
/** A bare /, ? or # in a password can make its user pass for a host with no dots, and its start for a port. */
const WITH_USER_AS_HOST = /^\w+:\/\/(?!localhost:)[^/.]*:\d*[/?#][^/]*@/;
const SECRET_NAME =
  /(?<!de|as)sig|token|secret|pass(?!eng)|pwd|credential|auth(?!or$)|key$|session|jwt|hmac|^(?:code|sas)$/i;
/** Long, and a mixture of letters and digits. */
const RANDOM_VALUE = /^(?=.*\d)(?=.*[a-z])(?!\d{4}-\d\d-\d\dT)[\w+/=.~ -]{16,}$/i;

/** What kind of secret a URL seems to hold, in words that follow "holds". */
export function secretInUrl(url: string): string | undefined {
  if (WITH_USER.test(url) || WITH_USER_AS_HOST.test(url)) return 'a user name or a password';
  const parameters = url.replace(/^[^?#]*/, '').split(/[?#&]/);
  const isSigned = parameters.some((parameter) => {
    const [name = '', value] = parameter.split(/=(.*)/s).map(percentDecoded);
    return SECRET_NAME.test(name) || RANDOM_VALUE.test(value || name);
  });
  return isSigned ? 'a signature or a token in its query string' : undefined;
}
