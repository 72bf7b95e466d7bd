/** As in a connector's WITH, or a SET. Without its quotes, `o.key` or `p.url` is a column. */
const SECRET_SETTING =
  /((?:password|secret|token|credentials?|jaas\.config|user\.info|(?:api|access|private|secret)\.key|connection\.ur[il]|\.(?:key|ur[il])(?=['"`]))['"`]?\s*=\s*)'((?:[^']|'')*)'/gi;
/** As in the JSON of a Feldera connector. */
const SECRET_MEMBER =
  /((?:password|secret|token|credentials?|jaas\.config|[._]key|\.pem)"\s*:\s*)"((?:[^"\\]|\\.)*)"/gi;

/** For SQL that is quoted in a status or an error, which end up in logs and on shared screens. */
export function maskSecrets(text: string, mask: (secret: string) => string = () => '***'): string {
  return text
    .replace(SECRET_SETTING, (_, setting: string, secret: string) => `${setting}'${mask(secret)}'`)
    .replace(SECRET_MEMBER, (_, member: string, secret: string) => `${member}"${mask(secret)}"`);
}
