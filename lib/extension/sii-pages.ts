export const SII_PAGES = 'https://*.sii.cl/*';

/** Where the clave is typed. Nothing of ours runs there. */
export const SII_LOGIN_PAGES = 'https://zeusr.sii.cl/*';

/** Takes a URL or an origin. */
export function isReadableSiiPage(url: string | undefined): boolean {
  const host = /^https:\/\/([^/:?#@]+)(?::\d+)?(?:[/?#]|$)/.exec(url ?? '')?.[1] ?? '';
  return `.${host}`.endsWith('.sii.cl') && host !== 'zeusr.sii.cl';
}
