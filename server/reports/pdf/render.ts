import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import pdfmake from 'pdfmake';
import type { TDocumentDefinitions } from 'pdfmake/interfaces.js';
import { COLOR, PAGE } from './theme.ts';

/**
 * With ligatures, some viewers cannot find "fiscal". pdfmake's own switch also turns off the cache of laid-out words,
 * which doubles a report's time, so the font's `liga` feature is renamed to one that nothing asks for.
 */
function robotoWithoutLigatures(style: string): Buffer {
  const path = createRequire(import.meta.url).resolve(`pdfmake/fonts/Roboto/Roboto-${style}.ttf`);
  return Buffer.from(readFileSync(path, 'latin1').replaceAll('liga', 'lig_'), 'latin1');
}

pdfmake.setFonts({
  Roboto: {
    normal: robotoWithoutLigatures('Regular'),
    bold: robotoWithoutLigatures('Medium'),
    italics: robotoWithoutLigatures('Italic'),
  },
});
pdfmake.setUrlAccessPolicy(() => false);
pdfmake.setLocalAccessPolicy(() => false);

export function renderPdf(title: string, definition: TDocumentDefinitions): Promise<Uint8Array> {
  return pdfmake
    .createPdf({
      pageSize: { width: PAGE.width, height: PAGE.height },
      pageMargins: [PAGE.side, PAGE.top, PAGE.side, PAGE.bottom],
      info: { title, creator: 'Sereno', producer: 'Sereno' },
      language: 'es-CL',
      defaultStyle: { font: 'Roboto', fontSize: 9, lineHeight: 1.2, color: COLOR.ink },
      ...definition,
    })
    .getBuffer();
}
