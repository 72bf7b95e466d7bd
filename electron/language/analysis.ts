import { setImmediate as nextTurn } from 'node:timers/promises';
import { type Span, unlessRefused } from '../../shared/errors.ts';
import type { Statement } from '../../shared/ksql/ast.ts';
import type { Catalog } from '../../shared/ksql/check/catalog.ts';
import { Shape } from '../../shared/ksql/check/shape.ts';
import { parseStatement } from '../../shared/ksql/parser.ts';
import { predefined, type Variables, variablesAfter } from '../../shared/ksql/variables.ts';
import type { Draft } from '../../shared/language.ts';
import type { SavedDeclaration } from '../../shared/run.ts';
import { FUNCTIONS } from '../engine/functions/catalog.ts';
import { prepareScript, Script } from '../engine/script.ts';
import type { Knowledge } from './knowledge.ts';
import { shapeFrom } from './outline.ts';
import { ServerCatalog } from './server-catalog.ts';

/** All that the service knows beside the text. */
export interface Context {
  readonly saved: readonly SavedDeclaration[];
  /** Absent for a text that belongs to no connection. */
  readonly knowledge?: Knowledge;
  readonly mayConnect: boolean;
  /** Those of the tab. */
  readonly variables?: Draft['variables'];
}

/** What is in force at a place in a script. Unlike a run, it gets past a statement that is wrong. */
export class Analysis {
  readonly catalog: Catalog;
  readonly knowledge: Knowledge | undefined;
  /** The catalog, where it is a ksqlDB server's. */
  readonly server: ServerCatalog | undefined;
  variables: Variables = new Map();
  private readonly script: Script;
  private readonly shapes = new Map<string, Shape>();

  private constructor(saved: readonly string[], knowledge: Knowledge | undefined) {
    this.knowledge = knowledge;
    const environment = { functions: FUNCTIONS, asServer: false, shapeOf: (topic: string) => this.shapeOf(topic) };
    const declarations = saved.filter((text) => unlessRefused(() => parseStatement(text)));
    // A script needs a statement that parses. The real ones are given to it one by one.
    this.script = new Script({ text: 'SHOW STREAMS', declarations }, environment);
    this.server = knowledge?.server && new ServerCatalog(environment, knowledge.server.sources);
    this.catalog = this.server ?? this.script.catalog;
  }

  /** Once the statements of `text` at `spans` have taken effect. */
  static async after(text: string, spans: readonly Span[], context: Context): Promise<Analysis> {
    const declarations = context.saved.map((each) => each.text);
    await prepareScript({ text, declarations });
    const analysis = new Analysis(declarations, context.knowledge);
    analysis.variables = predefined(context.variables);
    for (const span of spans) {
      unlessRefused(() => analysis.apply(analysis.parse(text, span)));
      // A long script must not hold up the rows that pass through this process.
      await nextTurn();
    }
    return analysis;
  }

  get declarations(): SavedDeclaration[] {
    return this.script.declarations;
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
    if (this.server) this.server.follow(statement);
    else this.script.declare(statement);
  }

  private shapeOf(topic: string): Shape {
    const outline = this.shapes.has(topic) ? undefined : this.knowledge?.outline(topic);
    const shape = this.shapes.get(topic) ?? (outline ? shapeFrom(outline) : new Shape());
    this.shapes.set(topic, shape);
    return shape;
  }
}
