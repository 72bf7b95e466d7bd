import type { ErrorInfo } from '../../../shared/errors.ts';
import type { PipelineAction, PipelineStatus, Relation, RelationColumn } from '../../../shared/feldera.ts';

/** What a row of the sidebar shows of a Feldera server. */
export type PipelineContent =
  | { readonly kind: 'pipeline'; readonly status: PipelineStatus; readonly expanded: boolean }
  | {
      readonly kind: 'table' | 'view';
      readonly status: PipelineStatus;
      readonly relation: Relation;
      readonly expanded: boolean;
    }
  | { readonly kind: 'column'; readonly column: RelationColumn }
  | { readonly kind: 'new' };

export interface PipelinePlace {
  readonly connectionId: string;
  readonly name: string;
}

export interface PipelineControl extends PipelinePlace {
  readonly action: PipelineAction;
  /** Of a first try, which was made without asking. */
  readonly failure?: ErrorInfo;
}

export type PipelineDialog =
  | ({ readonly kind: 'controlPipeline' } & PipelineControl)
  | ({ readonly kind: 'feedTable'; readonly table?: Relation } & PipelinePlace);
