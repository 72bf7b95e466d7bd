import { expect, it } from 'vitest';
import { splitUrl } from './url-credentials.ts';

it.each([
  ['https://u:p@host:8081/sr', { url: 'https://host:8081/sr', username: 'u', password: 'p' }],
  ['https://u:12/a+b#c?d@e@host', { url: 'https://host', username: 'u', password: '12/a+b#c?d@e' }],
  ['https://me@corp.com:p%3Aq@host', { url: 'https://host', username: 'me@corp.com', password: 'p:q' }],
  ['socks5://u:100%@host:1080', { url: 'socks5://host:1080', username: 'u', password: '100%' }],
  ['u:p@[::1]:1080', { url: '[::1]:1080', username: 'u', password: 'p' }],
  [
    'http://a:1, http://u:p,q@b,http://u:p,q@c',
    { url: 'http://a:1,http://b,http://c', username: 'u', password: 'p,q' },
  ],
  ['https://u@host', { url: 'https://host', username: 'u' }],
  ['https://host/tenants/me@corp.com/token', { url: 'https://host/tenants/me@corp.com/token' }],
  ['http://host:8081', { url: 'http://host:8081' }],
])('splits %s', (text, parts) => {
  expect(splitUrl(text)).toEqual(parts);
});
