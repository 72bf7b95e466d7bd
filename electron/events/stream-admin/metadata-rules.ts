import { ACCESS_RIGHTS, METADATA_NUMBERS, type MetadataNumber } from '../../../shared/calls/stream-admin.ts';
import { RiffleError } from '../../../shared/errors.ts';
import { MAX_REVISION, parseRevision } from '../../../shared/events.ts';
import { JsonNumber, type JsonValue, memberOf, parseValue } from '../../serdes/json/tree.ts';

/** The longest span of time that the server can hold. */
const MAX_SECONDS = 922_337_203_685n;

const RANGES: Record<MetadataNumber, readonly [bigint, bigint]> = {
  $maxAge: [1n, MAX_SECONDS],
  $maxCount: [1n, MAX_REVISION],
  $tb: [0n, MAX_REVISION],
  $cacheControl: [1n, MAX_SECONDS],
};

export function numberIn(metadata: JsonValue | undefined, name: MetadataNumber): bigint | undefined {
  const member = memberOf(metadata, name);
  return member instanceof JsonNumber ? parseRevision(member.text) : undefined;
}

function refuse(message: string, hint: string): never {
  throw new RiffleError('INVALID_SETTINGS', message, { hint });
}

function checkAccess(acl: JsonValue): void {
  if (!(acl instanceof Map)) refuse('$acl must be an object.', 'For example {"$r": ["support"]}.');
  for (const [right, roles] of acl) {
    if (!ACCESS_RIGHTS.some((known) => known === right)) {
      refuse(`$acl has no right "${right}".`, `The rights are ${ACCESS_RIGHTS.join(', ')}.`);
    }
    if (![roles].flat().every((role) => typeof role === 'string')) {
      refuse(`${right} in $acl must be a role, or a list of roles.`, 'For example ["support", "$admins"].');
    }
  }
}

/** The server stores any bytes as metadata, and then silently applies none of it, so it is checked here. */
export function checkMetadata(json: string): JsonValue {
  const metadata = parseValue(json);
  if (!(metadata instanceof Map)) refuse('Metadata must be a JSON object.', 'Use {} for none.');
  for (const name of METADATA_NUMBERS) {
    const [least, most] = RANGES[name];
    const number = numberIn(metadata, name);
    if (metadata.has(name) && (number === undefined || number < least || number > most)) {
      refuse(`${name} must be a whole number from ${least} to ${most}.`, 'Remove it to have none.');
    }
  }
  const acl = metadata.get('$acl');
  if (acl !== undefined) checkAccess(acl);
  return metadata;
}
