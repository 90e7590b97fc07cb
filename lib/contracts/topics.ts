/** What a route reads or changes. `standings` is a client's row, and `drafts` all that is drafted for a form. */
export type Topic =
  | 'subjects'
  | 'standings'
  | 'runs'
  | 'records'
  | 'drafts'
  | 'closing'
  | 'follow-ups'
  | 'notices'
  | 'parameters'
  | 'members'
  | 'settings'
  | 'account';

/** Without `subjectIds` it may concern any taxpayer. */
export interface Change {
  topics: readonly Topic[];
  subjectIds?: string[];
}
