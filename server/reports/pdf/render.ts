import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import pdfmake from 'pdfmake';
import type { Node, TDocumentDefinitions } from 'pdfmake/interfaces.js';
import { COLOR, PAGE } from './theme.ts';

const roboto = (style: string): Buffer =>
  readFileSync(createRequire(import.meta.url).resolve(`pdfmake/fonts/Roboto/Roboto-${style}.ttf`));

pdfmake.setFonts({ Roboto: { normal: roboto('Regular'), bold: roboto('Medium') } });
pdfmake.setUrlAccessPolicy(() => false);
pdfmake.setLocalAccessPolicy(() => false);

/** By level, the points that a heading needs below it, lest it be parted from what it heads. */
const ROOM_BELOW_HEADING: Record<string, number> = { 1: 160, 2: 120 };

const breakBeforeLowHeading = ({ headlineLevel, startPosition }: Node): boolean =>
  headlineLevel !== undefined &&
  startPosition.top > PAGE.height - PAGE.bottom - (ROOM_BELOW_HEADING[headlineLevel] ?? 0);

/** With ligatures, some viewers cannot find "fiscal". Only this form turns a feature off, and the types lack it. */
const NO_LIGATURES = { liga: false } as never;

export function renderPdf(title: string, definition: TDocumentDefinitions): Promise<Uint8Array> {
  return pdfmake
    .createPdf({
      pageSize: { width: PAGE.width, height: PAGE.height },
      pageMargins: [PAGE.side, PAGE.top, PAGE.side, PAGE.bottom],
      info: { title, creator: 'Sereno', producer: 'Sereno' },
      language: 'es-CL',
      defaultStyle: { font: 'Roboto', fontSize: 9, lineHeight: 1.2, color: COLOR.ink, fontFeatures: NO_LIGATURES },
      pageBreakBefore: breakBeforeLowHeading,
      ...definition,
    })
    .getBuffer();
}
