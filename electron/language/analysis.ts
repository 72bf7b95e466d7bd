import { setImmediate as nextTurn } from 'node:timers/promises';
import { RiffleError, type Span } from '../../shared/errors.ts';
import type { Statement } from '../../shared/ksql/ast.ts';
import { Catalog, type Declaration } from '../../shared/ksql/check/catalog.ts';
import { Shape } from '../../shared/ksql/check/shape.ts';
import { parseStatement } from '../../shared/ksql/parser.ts';
import { type Variables, variablesAfter } from '../../shared/ksql/variables.ts';
import type { SavedDeclaration } from '../../shared/run.ts';
import { FUNCTIONS, prepareFunctions } from '../engine/functions/catalog.ts';
import { shapeFrom } from './outline.ts';
import type { TopicKnowledge } from './topic-knowledge.ts';

/** All that the service knows beside the text. */
export interface Context {
  readonly saved: readonly SavedDeclaration[];
  /** Absent for a text that belongs to no connection. */
  readonly knowledge?: TopicKnowledge;
  readonly mayConnect: boolean;
}

/** The outcome of `work`, or nothing where the checker refuses it, as it often does text that is being typed. */
export function unlessRefused<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof RiffleError) return undefined;
    throw error;
  }
}

/** What is in force at a place in a script. Unlike a run, it gets past a statement that is wrong. */
export class Analysis {
  readonly catalog: Catalog;
  readonly knowledge: TopicKnowledge | undefined;
  /** The saved form of each declaration that came from the workspace. */
  readonly saved = new Map<Declaration, SavedDeclaration>();
  variables: Variables = new Map();
  private readonly shapes = new Map<string, Shape>();

  private constructor({ saved, knowledge }: Context) {
    this.knowledge = knowledge;
    for (const each of saved) {
      const statement = unlessRefused(() => parseStatement(each.text));
      if (statement) this.saved.set(statement as Declaration, each);
    }
    const environment = { functions: FUNCTIONS, asServer: false, shapeOf: (topic: string) => this.shapeOf(topic) };
    this.catalog = new Catalog(environment, [...this.saved.keys()]);
  }

  /** Once the statements of `text` at `spans` have taken effect. */
  static async after(text: string, spans: readonly Span[], context: Context): Promise<Analysis> {
    await prepareFunctions([text, ...context.saved.map((each) => each.text)].join('\n'));
    const analysis = new Analysis(context);
    for (const span of spans) {
      unlessRefused(() => analysis.apply(analysis.parse(text, span)));
      // A long script must not hold up the rows that pass through this process.
      await nextTurn();
    }
    return analysis;
  }

  /** Those whose records the checker has asked about. */
  get topicsUsed(): string[] {
    return [...this.shapes.keys()];
  }

  parse(text: string, span?: Span): Statement {
    return parseStatement(text, span, this.variables);
  }

  apply(statement: Statement): void {
    this.variables = variablesAfter(statement, this.variables);
    switch (statement.kind) {
      case 'createSource':
      case 'createAs':
      case 'createType':
      case 'insertSelect':
      case 'alter':
      case 'drop':
        this.catalog.apply(statement);
    }
  }

  private shapeOf(topic: string): Shape {
    const outline = this.shapes.has(topic) ? undefined : this.knowledge?.outline(topic);
    const shape = this.shapes.get(topic) ?? (outline ? shapeFrom(outline) : new Shape());
    this.shapes.set(topic, shape);
    return shape;
  }
}
