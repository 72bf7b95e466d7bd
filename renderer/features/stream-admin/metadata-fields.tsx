import { type ComponentProps, type ReactNode, useState } from 'react';
import { ACCESS_RIGHTS, METADATA_NUMBERS } from '../../../shared/calls/stream-admin.ts';
import { Field } from '../../ui/field.tsx';
import { clipboardText } from '../values/display.ts';
import { type Members, numberCell, rolesOf, withMember, withRoles } from './metadata-draft.ts';

const NUMBERS = {
  $maxAge: ['Max age', 'hides events older than this many seconds'],
  $maxCount: ['Max count', 'hides all but this many of the newest'],
  $tb: ['Truncate before', 'hides the revisions below this'],
  $cacheControl: ['Cache control', 'seconds for which HTTP may cache its head'],
} as const;

const RIGHTS = { $r: 'Read', $w: 'Write', $d: 'Delete', $mr: 'Read metadata', $mw: 'Write metadata' };

/** Keeps what is being typed, which the draft would give back tidied. */
function DraftField({
  value,
  onText,
  ...rest
}: ComponentProps<typeof Field> & { onText: (text: string) => void }): ReactNode {
  const [typed, setTyped] = useState<string>();
  return (
    <Field
      {...rest}
      value={typed ?? value}
      onChange={({ target }) => {
        setTyped(target.value);
        onText(target.value);
      }}
      onBlur={() => setTyped(undefined)}
    />
  );
}

/** Disabled while the draft is no object, and so has no `members`. */
export function MetadataFields({
  members,
  onDraft,
}: {
  members?: Members;
  onDraft: (json: string) => void;
}): ReactNode {
  return (
    <>
      <fieldset className="metadata-fields" aria-label="Limits" disabled={!members}>
        <h3 className="caption">Limits</h3>
        {METADATA_NUMBERS.map((name) => (
          <DraftField
            key={name}
            label={NUMBERS[name][0]}
            help={`${name}: ${NUMBERS[name][1]}`}
            placeholder="None"
            value={clipboardText(members?.get(name))}
            onText={(text) => members && onDraft(withMember(members, name, numberCell(text)))}
          />
        ))}
      </fieldset>
      <fieldset className="metadata-fields" aria-label="Access" disabled={!members}>
        <h3 className="caption">Access: users and roles, with commas between. $all is every user</h3>
        {ACCESS_RIGHTS.map((right) => {
          const roles = members && rolesOf(members, right);
          return (
            <DraftField
              key={right}
              label={RIGHTS[right]}
              placeholder={roles ? 'Admins only' : "The server's default"}
              value={roles?.join(', ') ?? ''}
              onText={(text) => members && onDraft(withRoles(members, right, text))}
            />
          );
        })}
      </fieldset>
    </>
  );
}
