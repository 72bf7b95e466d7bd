import type { Behaviour } from './behaviour.ts';
import { type Definition, Pipeline } from './pipeline.ts';
import { Refusal } from './refusal.ts';

const NAME = /^[a-z\d]([\w-]{0,61}[a-z\d])?$/i;

/** The server's pipelines. */
export class Catalog {
  readonly behaviour: Behaviour;
  readonly pipelines = new Set<Pipeline>();

  constructor(behaviour: Behaviour) {
    this.behaviour = behaviour;
  }

  find(name: string): Pipeline | undefined {
    return [...this.pipelines].find(({ definition }) => definition.name === name);
  }

  get(name: string): Pipeline {
    const pipeline = this.find(name);
    if (pipeline) return pipeline;
    throw new Refusal(404, 'UnknownPipelineName', `Unknown pipeline name '${name}'`, { pipeline_name: name });
  }

  create(definition: Definition): Pipeline {
    this.checkName(definition.name);
    const pipeline = new Pipeline(definition, this.behaviour);
    this.pipelines.add(pipeline);
    return pipeline;
  }

  edit(name: string, changes: Partial<Definition>): Pipeline {
    const pipeline = this.get(name);
    if (changes.name !== undefined && changes.name !== name) this.checkName(changes.name);
    pipeline.edit(changes);
    return pipeline;
  }

  delete(name: string): void {
    const pipeline = this.get(name);
    if (!pipeline.isFullyStopped) {
      throw new Refusal(400, 'DeleteRestrictedToFullyStopped', 'Cannot delete a pipeline which is not fully stopped.');
    }
    if (pipeline.storage !== 'Cleared') {
      throw new Refusal(
        400,
        'DeleteRestrictedToClearedStorage',
        'Cannot delete a pipeline unless its storage is cleared.',
      );
    }
    pipeline.program.abandon();
    this.pipelines.delete(pipeline);
  }

  private checkName(name: string): void {
    if (!NAME.test(name)) {
      const rule = 'at most 63 letters, digits, hyphens and underscores, starting and ending with a letter or digit';
      throw new Refusal(400, 'NameDoesNotMatchPattern', `The name '${name}' is not valid: it must be ${rule}`, {
        name,
      });
    }
    if (this.find(name)) throw new Refusal(409, 'DuplicateName', 'An entity with this name already exists');
  }
}
