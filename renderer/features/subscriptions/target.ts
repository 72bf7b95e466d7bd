import type { GroupName } from '../../../shared/subscription-groups.ts';

/** What every call about one group starts with. */
export interface GroupTarget extends GroupName {
  readonly connectionId: string;
}
