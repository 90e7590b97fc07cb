export const SII_PAGES = 'https://*.sii.cl/*';

/** Where the clave is typed. Nothing of ours runs there. */
export const SII_LOGIN_PAGES = ['https://zeusr.sii.cl/*', 'https://www2.sii.cl/oauthsii-v1*'];

export const isSecondLogin = (url = ''): boolean => url.startsWith('https://www2.sii.cl/oauthsii-v1');

/** Takes a URL or an origin. */
export function isReadableSiiPage(url: string | undefined): boolean {
  const host = /^https:\/\/([^/:?#@]+)(?::\d+)?(?:[/?#]|$)/.exec(url ?? '')?.[1] ?? '';
  return `.${host}`.endsWith('.sii.cl') && host !== 'zeusr.sii.cl' && !isSecondLogin(url);
}

/** The SII's two applications for filling in an F29: from its propuesta, and blank. */
export const isF29Form = (url = ''): boolean =>
  /^https:\/\/www4\.sii\.cl\/(propuestaf29ui|rfiInternet)\/(?!.*ConsultaGiros)/.test(url);
