/** The taxpayer that a route's path names, if any. */
export const subjectIdsIn = (at: string, params: { id?: string } = {}): string[] | undefined =>
  params.id && at.includes('/risk-subjects/:id') ? [params.id.toLowerCase()] : undefined;

/** The header in which an extension states its version. */
export const EXTENSION_HEADER = 'sereno-extension';
