import { EOF } from 'chevrotain';
import { RiffleError } from '../../errors.ts';
import type { CreateAs, Expression, Identifier, InsertSelect, InsertValues, Select, Statement } from '../ast.ts';
import { LISTINGS } from '../words.ts';
import { DefinitionGrammar } from './definitions.ts';
import { KEYWORD, Name, SYMBOL, Word } from './tokens.ts';

const { STREAMS, TABLES, TOPICS, TYPES, FUNCTIONS, QUERIES, VARIABLES } = KEYWORD;

/** The whole grammar. */
export class StatementGrammar extends DefinitionGrammar {
  constructor({ skipValidations }: { skipValidations: boolean }) {
    super(skipValidations);
    this.performSelfAnalysis();
  }

  readonly wholeStatement = this.RULE('wholeStatement', (): Statement => {
    const statement = this.OR<Statement>({
      DEF: [
        { ALT: () => this.SUBRULE(this.select) },
        { GATE: () => this.sees(2, KEYWORD.TYPE), ALT: () => this.SUBRULE(this.createType) },
        { ALT: () => this.SUBRULE(this.createSource) },
        { ALT: () => this.SUBRULE(this.insert) },
        { ALT: () => this.SUBRULE(this.alter) },
        { ALT: () => this.SUBRULE(this.drop) },
        { ALT: () => this.SUBRULE(this.show) },
        { ALT: () => this.SUBRULE(this.describe) },
        { ALT: () => this.SUBRULE(this.explain) },
        { ALT: () => this.SUBRULE(this.define) },
        { ALT: () => this.SUBRULE(this.set) },
      ],
      ERR_MSG: 'a statement, such as SELECT or CREATE',
    });
    const ended = this.accept(0, SYMBOL[';']);
    this.CONSUME(EOF, { ERR_MSG: ended ? 'only one statement' : 'the next clause or the end of the statement' });
    return statement;
  });

  readonly wholeExpression = this.RULE('wholeExpression', (): Expression => {
    const expression = this.SUBRULE(this.expression);
    this.CONSUME(EOF, { ERR_MSG: 'an operator or the end of the expression' });
    return expression;
  });

  private readonly insert = this.RULE('insert', (): InsertSelect | InsertValues => {
    const first = this.CONSUME(KEYWORD.INSERT);
    this.CONSUME(KEYWORD.INTO);
    const target = this.name(0, 'the name of a stream or table');
    const fromQuery = (): InsertSelect => {
      const properties = this.OPTION(() => this.SUBRULE(this.properties)) ?? [];
      return { kind: 'insertSelect', target, properties, query: this.SUBRULE(this.select), span: this.spanFrom(first) };
    };
    const fromValues = (): InsertValues => {
      const columns = this.OPTION1(() => this.bracketedList('a column name', () => this.name(1, 'a column name')));
      this.CONSUME(KEYWORD.VALUES);
      const values = this.SUBRULE(this.values);
      return { kind: 'insertValues', target, columns: columns ?? [], values, span: this.spanFrom(first) };
    };
    return this.OR<InsertSelect | InsertValues>({
      DEF: [{ ALT: fromQuery }, { ALT: fromValues }],
      ERR_MSG: 'VALUES or SELECT',
    });
  });

  private readonly values = this.RULE('values', (): Expression[] => {
    this.CONSUME(SYMBOL['(']);
    return this.listUpTo(SYMBOL[')'], () => this.SUBRULE(this.expression));
  });

  private readonly show = this.RULE('show', (): Statement => {
    const first = this.LA(1);
    this.oneOf(0, { SHOW: KEYWORD.SHOW, LIST: KEYWORD.LIST }, 'SHOW');
    this.OPTION({ GATE: () => this.sees(2, TOPICS), DEF: () => this.CONSUME(KEYWORD.ALL) });
    const what = this.oneOf(
      1,
      { STREAMS, TABLES, TOPICS, TYPES, FUNCTIONS, QUERIES, VARIABLES },
      `one of ${LISTINGS.join(', ')}`,
    );
    this.accept(1, KEYWORD.EXTENDED);
    return { kind: 'show', what, span: this.spanFrom(first) };
  });

  private readonly describe = this.RULE('describe', (): Statement => {
    const first = this.CONSUME(KEYWORD.DESCRIBE);
    const isFunction = this.OPTION({ GATE: () => this.sees(2, Name), DEF: () => this.CONSUME(KEYWORD.FUNCTION) });
    const name = this.name(0, 'the name of a topic, stream or table');
    this.accept(1, KEYWORD.EXTENDED);
    const span = this.spanFrom(first);
    if (isFunction) return { kind: 'describe', what: 'FUNCTION', name, span };
    const word = name.quoted ? undefined : name.text.toUpperCase();
    if (word === 'STREAMS' || word === 'TABLES') return { kind: 'show', what: word, span };
    return { kind: 'describe', what: 'SOURCE', name, span };
  });

  private readonly explain = this.RULE('explain', (): Statement => {
    const first = this.CONSUME(KEYWORD.EXPLAIN);
    const subject = this.OR<Statement | Identifier>({
      DEF: [
        { ALT: () => this.SUBRULE(this.select) },
        { GATE: () => this.sees(2, Word), ALT: () => this.SUBRULE(this.createSource) },
        { GATE: () => this.sees(2, Word), ALT: () => this.SUBRULE(this.insert) },
        { ALT: () => this.name(0, 'a name') },
      ],
      ERR_MSG: 'a query, or the name of a stream or table',
    });
    return this.ACTION(() => ({ kind: 'explain', subject: explainable(subject), span: this.spanFrom(first) }));
  });

  private readonly define = this.RULE('define', (): Statement => {
    const first = this.LA(1);
    const verb = this.oneOf(0, { DEFINE: KEYWORD.DEFINE, UNDEFINE: KEYWORD.UNDEFINE }, 'DEFINE');
    const name = this.name(0, 'a name for the variable');
    this.ACTION(() => {
      if (name.quoted)
        throw new RiffleError('SYNTAX', "A variable's name takes no quotes.", {
          hint: 'Use letters, digits and _.',
          span: name.span,
        });
    });
    return { kind: 'define', name, value: this.assignedValue(verb === 'DEFINE'), span: this.spanFrom(first) };
  });

  private readonly set = this.RULE('set', (): Statement => {
    const first = this.LA(1);
    const verb = this.oneOf(0, { SET: KEYWORD.SET, UNSET: KEYWORD.UNSET }, 'SET');
    const property = this.string(0);
    return { kind: 'set', property, value: this.assignedValue(verb === 'SET'), span: this.spanFrom(first) };
  });

  /** `= 'value'`, after the verbs that take one. */
  private assignedValue(wanted: boolean): string | undefined {
    if (!wanted && !this.RECORDING_PHASE) return undefined;
    this.CONSUME(SYMBOL['=']);
    return this.string(1);
  }
}

function explainable(subject: Statement | Identifier): Select | CreateAs | InsertSelect | Identifier {
  if (
    !('kind' in subject) ||
    subject.kind === 'select' ||
    subject.kind === 'createAs' ||
    subject.kind === 'insertSelect'
  )
    return subject;
  throw new RiffleError('SYNTAX', 'This statement has no query to explain.', {
    hint: 'EXPLAIN takes a statement with a SELECT in it, or the name of a stream or table made by one.',
    span: subject.span,
  });
}
