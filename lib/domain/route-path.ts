/** The taxpayer that a route's path names, if any. */
export const subjectIdsIn = (at: string, params: { id?: string } = {}): string[] | undefined =>
  params.id && at.includes('/risk-subjects/:id') ? [params.id.toLowerCase()] : undefined;

/** The header in which an extension states its version. */
export const EXTENSION_HEADER = 'sereno-extension';

export type QueryValue = string | number | boolean | readonly string[] | null | undefined;

export interface PathValues {
  params?: Record<string, string | number>;
  query?: Record<string, QueryValue>;
}

/** Lists are joined with commas, and empty values left out. */
export function withQuery(path: string, values: PathValues['query'] = {}): string {
  const given = Object.entries(values)
    .map(([name, value]) => [name, String(value ?? '')])
    .filter(([, value]) => value !== '');
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

export function fillPath(at: string, { params = {}, query }: PathValues = {}): string {
  const [, pattern = ''] = at.split(' ');
  return withQuery(
    pattern.replace(/:(\w+)/g, (_, param) => encodeURIComponent(params[param] ?? '')),
    query,
  );
}
