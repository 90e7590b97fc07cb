import type { Answer } from './model.ts';

export const LOGIN_PAGE = 'https://zeusr.sii.cl/AUT2000/InicioAutenticacion/IngresoRutClave.html';
export const SECOND_LOGIN_PAGE = 'https://www2.sii.cl/oauthsii-v1/';

export const json = (value: unknown, status = 200): Answer => ({
  status,
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify(value),
});

export const page = (html: string, status = 200): Answer => ({
  status,
  headers: { 'content-type': 'text/html; charset=ISO-8859-1' },
  body: Buffer.from(`<html><body>${html}</body></html>`, 'latin1'),
});

export const file = (type: string, body: Uint8Array): Answer => ({
  status: 200,
  headers: { 'content-type': type },
  body,
});

export const redirect = (location: string): Answer => ({ status: 302, headers: { location }, body: '' });

export const scriptRedirect = (url: string): Answer => page(`<script>location.replace("${url}")</script>`);

/** `04/05/2026`. */
export const dayFirst = (date: string, separator = '/') => date.split('-').reverse().join(separator);
