/** After a key, in a properties file, YAML, JSON or code. A colon alone could lead to a host's port. */
const ASSIGNED = String.raw`(\s*=|\s*:\s|["']\s*[:=,])`;
const KEY = String.raw`\b(bootstrap|metadata|security|sasl|ssl|schema|basic|bearer)\.[a-z.]+|password|secret`;
const CONFIG = new RegExp(String.raw`(${KEY})${ASSIGNED}|\b(kcat|kafkacat)\s+-`, 'i');

/** Text that would be wrong in any one field, and may hold a password. */
export function looksLikeConfig(text: string): boolean {
  return CONFIG.test(text);
}

export function looksLikeKurrentString(text: string): boolean {
  return /^\s*["'`]?(kurrentdb|kurrent|kdb|esdb)(\+\w*)?:\/\//i.test(text);
}
