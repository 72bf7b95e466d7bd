import { GitCompareArrows, History } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { SchemaReference, SchemaVersion } from '../../../shared/decoding.ts';
import { useReply } from '../../lib/use-reply.ts';
import { Button, PickerButton } from '../../ui/button.tsx';
import { CopyButton } from '../../ui/copy-button.tsx';
import { Menu, MenuChoice } from '../../ui/menu.tsx';
import { ErrorState, LoadingState } from '../../ui/states.tsx';
import { SchemaCode } from './schema-code.tsx';
import { schemaLines } from './schema-text.ts';

const TYPE_NAMES = { AVRO: 'Avro', PROTOBUF: 'Protobuf', JSON: 'JSON Schema' };

/** Without a version, the latest. */
export interface Place {
  readonly subject: string;
  readonly version?: number;
}

interface SubjectPaneProps {
  readonly connectionId: string;
  readonly place: Place;
  readonly onFollow: (reference: Place) => void;
  readonly onRetry: () => void;
  /** Goes before the subject's name. */
  readonly children?: ReactNode;
}

export function SubjectPane({ connectionId, place, onFollow, onRetry, children }: SubjectPaneProps): ReactNode {
  const ofSubject = { connectionId, subject: place.subject };
  const listed = useReply('schema.versions', ofSubject);
  const live = listed?.ok ? listed.value : [];
  // A reference still leads to a version that has been soft-deleted.
  const versions = [...new Set([...live, place.version ?? []].flat())].sort((a, b) => b - a);
  const [chosen, setChosen] = useState(place.version);
  const [compared, setCompared] = useState<number>();
  const version = chosen ?? versions[0];
  const other = compared === version ? undefined : compared;
  const shown = useReply('schema.version', version === undefined ? undefined : { ...ofSubject, version });
  const base = useReply('schema.version', other === undefined ? undefined : { ...ofSubject, version: other });
  const failure = [version === undefined ? listed : shown, base].find((reply) => reply?.ok === false);
  const schema = shown?.ok ? shown.value : undefined;
  const isDeleted = (number: number): boolean =>
    listed !== undefined && (listed.ok ? !live.includes(number) : listed.error.code === 'UNKNOWN_SCHEMA');
  const remark = (number: number): string | undefined =>
    isDeleted(number) ? 'deleted' : number === live.at(-1) ? 'latest' : undefined;

  return (
    <div className="column">
      <div className="bar subject-bar">
        {children}
        <h2 className="truncate prose schema-subject" title={place.subject}>
          {place.subject}
        </h2>
        {version !== undefined && (
          <Menu
            trigger={
              <PickerButton
                icon={History}
                label="Version"
                value={[`Version ${version}`, remark(version) ?? []].flat().join(', ')}
              />
            }
          >
            {versions.map((number) => (
              <MenuChoice
                key={number}
                label={`Version ${number}`}
                detail={remark(number)}
                chosen={number === version}
                onSelect={() => setChosen(number)}
              />
            ))}
          </Menu>
        )}
        {versions.length > 1 && (
          <Menu
            trigger={
              <PickerButton
                icon={GitCompareArrows}
                label="Compare with"
                value={other === undefined ? 'Compare' : `Against version ${other}`}
              />
            }
          >
            <MenuChoice label="No comparison" chosen={other === undefined} onSelect={() => setCompared(undefined)} />
            {versions
              .filter((number) => number !== version)
              .map((number) => (
                <MenuChoice
                  key={number}
                  label={`Version ${number}`}
                  detail={remark(number)}
                  chosen={number === other}
                  onSelect={() => setCompared(number)}
                />
              ))}
          </Menu>
        )}
        <span className="fill" />
        {schema && (
          <>
            <span className="muted prose schema-facts" title={schema.guid && `GUID ${schema.guid}`}>
              {TYPE_NAMES[schema.type]} · id {schema.id}
            </span>
            <CopyButton label="Copy schema" text={() => schemaLines(schema).join('\n')} />
          </>
        )}
      </div>
      {failure && !failure.ok ? (
        <ErrorState error={failure.error}>
          <Button onClick={onRetry}>Try again</Button>
        </ErrorState>
      ) : !schema || (other !== undefined && !base) ? (
        <LoadingState label="Fetching the schema…" />
      ) : (
        <Versions
          key={`${version} ${other}`}
          schema={schema}
          other={base?.ok ? base.value : undefined}
          onFollow={onFollow}
        />
      )}
    </div>
  );
}

interface VersionsProps {
  readonly schema: SchemaVersion;
  readonly other: SchemaVersion | undefined;
  readonly onFollow: (reference: Place) => void;
}

/** A difference always runs from the older version to the newer. */
function Versions({ schema, other, onFollow }: VersionsProps): ReactNode {
  const [older, newer] = other && other.version > schema.version ? [schema, other] : [other, schema];
  const keyOf = ({ name, subject, version }: SchemaReference): string => JSON.stringify([name, subject, version]);
  const lacks = (version: SchemaVersion | undefined, reference: SchemaReference): boolean =>
    version?.references.every((each) => keyOf(each) !== keyOf(reference)) ?? false;
  const references = [...(older?.references.filter((each) => lacks(newer, each)) ?? []), ...newer.references];
  return (
    <>
      {references.length > 0 && (
        <nav className="schema-note schema-references" aria-label="References">
          <span className="caption">References</span>
          {references.map((reference) => {
            const Mark = lacks(newer, reference) ? 'del' : lacks(older, reference) ? 'ins' : 'span';
            return (
              <button
                key={keyOf(reference)}
                type="button"
                title={reference.subject}
                onClick={() => onFollow(reference)}
              >
                <Mark>
                  {reference.name} <span className="muted">v{reference.version}</span>
                </Mark>
              </button>
            );
          })}
        </nav>
      )}
      <SchemaCode schema={newer} base={older} />
    </>
  );
}
