import type { Statement } from '../../../shared/ksql/ast.ts';
import { predefined, type Variables, variablesAfter } from '../../../shared/ksql/variables.ts';
import { OFFSET_RESET, propertyName } from '../../../shared/ksqldb-properties.ts';
import type { QueryRequest } from '../../../shared/run.ts';

type Properties = Readonly<Record<string, string>>;

/** What SET and DEFINE have left in force. A server forgets both after each request. */
export class Session {
  properties: Properties;
  variables: Variables;
  private readonly initial: Properties;

  constructor({ properties = {}, variables }: Pick<QueryRequest, 'properties' | 'variables'>) {
    const given = Object.entries(properties).map(([name, value]) => [propertyName(name), value]);
    this.initial = { [OFFSET_RESET]: 'earliest', ...Object.fromEntries(given) };
    this.properties = this.initial;
    this.variables = predefined(variables);
  }

  apply(statement: Statement): void {
    this.variables = variablesAfter(statement, this.variables);
    if (statement.kind !== 'set') return;
    const name = propertyName(statement.property);
    const { [name]: _, ...others } = this.properties;
    const value = statement.value ?? this.initial[name];
    this.properties = value === undefined ? others : { ...others, [name]: value };
  }
}
