const NOT_AN_ADDRESS = 'Escribe la dirección del servidor, por ejemplo https://sereno.tuestudio.cl.';

const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])(?:[:/]|$)/i;

/** Whether what is sent there can be read on its way. */
export const isInTheClear = (origin: string): boolean =>
  origin.startsWith('http://') && !LOOPBACK.test(origin.slice('http://'.length));

/** The origin of whatever the user typed or pasted. Throws with a message for them. */
export function readServerAddress(text: string): string {
  const typed = text.trim();
  const address = typed.includes('://') ? typed : `${LOOPBACK.test(typed) ? 'http' : 'https'}://${typed}`;
  if (/[\s*]/.test(typed) || !URL.canParse(address)) throw new Error(NOT_AN_ADDRESS);
  const { protocol, hostname, origin, username } = new URL(address);
  if (!['http:', 'https:'].includes(protocol) || username) throw new Error(NOT_AN_ADDRESS);
  if (isInTheClear(origin))
    throw new Error('Con http://, las claves viajarían sin cifrar. Usa la dirección https:// de tu servidor.');
  if (`.${hostname}`.endsWith('.sii.cl'))
    throw new Error('Esa dirección es del SII. Escribe la de tu servidor de Sereno.');
  return origin;
}

/** With no port, which Firefox does not take in a permission. */
export function permissionFor(origin: string): string {
  const { protocol, hostname } = new URL(origin);
  return `${protocol}//${hostname}/*`;
}
