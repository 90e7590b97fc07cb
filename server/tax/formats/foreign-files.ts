import { startsWith } from './bytes.ts';
import { quoted, Unreadable } from './problems.ts';

const AN_IMAGE = 'es una imagen, y Sereno no lee fotos ni escaneos. Descarga el archivo desde el SII.';
const ANOTHER_ARCHIVE = 'está comprimido como RAR o 7z. Comprímelo como ZIP.';

const SIGNATURES: [string, string][] = [
  ['\x89PNG', AN_IMAGE],
  ['\xff\xd8\xff', AN_IMAGE],
  ['GIF8', AN_IMAGE],
  ['II*\0', AN_IMAGE],
  ['Rar!', ANOTHER_ARCHIVE],
  ['7z\xbc\xaf', ANOTHER_ARCHIVE],
];

export const ACCEPTED_FILES =
  'Sereno lee registros y resúmenes de compras y ventas, F29 y F22 en PDF o en tabla, la Carpeta Tributaria, el informe de boletas de honorarios, el Libro de Remuneraciones Electrónico, la tabla de giros y listas de RUT.';

export function refuseKnownBinary(bytes: Uint8Array): void {
  const known = SIGNATURES.find(([signature]) => startsWith(bytes, signature));
  if (known) throw new Unreadable('unsupported', known[1]);
}

const OPENING_BYTES = 4096;

export const openingOf = (text: Buffer): string => text.toString('utf8', 0, OPENING_BYTES).trimStart();

export const isWebPage = (opening: string): boolean =>
  /^<(!doctype|html|head|body|script|style|link|meta|title|table|div|center|h1|p)\b|^<!--|^<\?xml[^>]*>\s*<(!doctype )?html/i.test(
    opening,
  );

/** Says what a text seems to be, when it plainly is no table. */
export function refuseForeignText(text: Buffer, opening = openingOf(text)): void {
  if (opening === '' && text.length <= OPENING_BYTES)
    throw new Unreadable('empty', 'está vacío. Descárgalo de nuevo desde el SII.');
  if (isWebPage(opening)) {
    const title = /<title[^>]*>([^<]+)</i.exec(opening)?.[1]?.trim();
    throw new Unreadable(
      'unknown-kind',
      `es una página web (HTML)${title ? ` titulada ${quoted(title)}` : ''}, no un archivo de datos. Suele ser una página de error o de sesión vencida: entra al SII y descárgalo de nuevo.`,
    );
  }
  if (opening.startsWith('<?xml')) throw new Unreadable('unsupported', `es un XML. ${ACCEPTED_FILES}`);
  if (/^(\{\s*["}]|\[\s*[{\]])/.test(opening))
    throw new Unreadable(
      'unknown-kind',
      'es una respuesta JSON, quizá un mensaje de error del SII, y no una tabla. Descárgalo de nuevo.',
    );
  if (opening.split('\0').length > 8)
    throw new Unreadable(
      'unsupported',
      `es un archivo binario que no se reconoce. Si es una tabla, guárdala como «CSV UTF-8». ${ACCEPTED_FILES}`,
    );
}
