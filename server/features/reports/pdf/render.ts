import { createRequire } from 'node:module';
import pdfmake from 'pdfmake';
import type { Style, TDocumentDefinitions } from 'pdfmake/interfaces.js';
import { COLOR, PAGE } from './theme.ts';

const fontFile = (style: string) => createRequire(import.meta.url).resolve(`pdfmake/fonts/Roboto/Roboto-${style}.ttf`);

const ROBOTO = { normal: fontFile('Regular'), bold: fontFile('Medium'), italics: fontFile('Italic') };

pdfmake.setFonts({ Roboto: ROBOTO });
pdfmake.setUrlAccessPolicy(() => false);
pdfmake.setLocalAccessPolicy((path) => Object.values(ROBOTO).includes(path));

/** With ligatures, some viewers cannot find "fiscal". Only this form turns a feature off, and the typings lack it. */
const NO_LIGATURES = { liga: false } as unknown as Style['fontFeatures'];

export function renderPdf(title: string, definition: TDocumentDefinitions): Promise<Uint8Array> {
  return pdfmake
    .createPdf({
      pageSize: { width: PAGE.width, height: PAGE.height },
      pageMargins: [PAGE.side, PAGE.top, PAGE.side, PAGE.bottom],
      info: { title, creator: 'Sereno', producer: 'Sereno' },
      language: 'es-CL',
      defaultStyle: { font: 'Roboto', fontSize: 9, lineHeight: 1.2, color: COLOR.ink, fontFeatures: NO_LIGATURES },
      ...definition,
    })
    .getBuffer();
}
