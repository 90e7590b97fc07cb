import { PATHS } from '../domain/pages.ts';

export { PATHS };

const OWN_ORIGIN = 'https://app.invalid';

/** The route that a redirect names, or null if it would leave the app: another host, `javascript:`, `data:`… */
export function internalPath(target: string | null): string | null {
  if (!target?.startsWith('/') || !URL.canParse(target, OWN_ORIGIN)) return null;
  const { origin, pathname, search, hash } = new URL(target, OWN_ORIGIN);
  return origin === OWN_ORIGIN && !pathname.startsWith('//') ? pathname + search + hash : null;
}

export const loginPathFor = (asked: string): string =>
  asked === PATHS.dashboard ? PATHS.login : `${PATHS.login}?${new URLSearchParams({ redirect: asked })}`;

/** The portfolio, with "En esta página" unfolded. */
export const PAGE_RUTS_PATH = `${PATHS.portfolio}?pagina`;
