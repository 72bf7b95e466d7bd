export type Credentials = { readonly username: string; readonly password: string } | { readonly token: string };

/** The Authorization header that a double with these credentials expects. */
export function authorizationOf(credentials: Credentials | undefined): string | undefined {
  if (!credentials) return undefined;
  if ('token' in credentials) return `Bearer ${credentials.token}`;
  return `Basic ${Buffer.from(`${credentials.username}:${credentials.password}`).toString('base64')}`;
}
