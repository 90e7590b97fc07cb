import type { Content, CustomTableLayout, DynamicContent } from 'pdfmake/interfaces.js';
import { type Fact, rich } from '../../../lib/views/model.ts';
import { sizeToFit } from './printable.ts';
import { COLOR, CONTENT_WIDTH, PAGE, TONE_COLORS } from './theme.ts';

export const rule = (width = CONTENT_WIDTH, color: string = COLOR.rule, height = 0.5): Content => ({
  canvas: [{ type: 'rect', x: 0, y: 0, w: width, h: height, color }],
});

export const padded = (side: number, top: number, bottom = top): CustomTableLayout => ({
  hLineWidth: () => 0,
  vLineWidth: () => 0,
  paddingLeft: () => side,
  paddingRight: () => side,
  paddingTop: () => top,
  paddingBottom: () => bottom,
});

const sectionId = (number: number) => `section-${number}`;

/** The first section starts the second page. */
export const sectionHeading = (number: number, title: string): Content => ({
  headlineLevel: 1,
  stack: [
    {
      id: sectionId(number),
      text: `${number}.  ${title}`,
      fontSize: 15,
      color: COLOR.deep,
      bold: true,
      margin: [0, 0, 0, 2],
    },
    rule(CONTENT_WIDTH, COLOR.deep, 1),
  ],
  ...(number === 1 ? { pageBreak: 'before', margin: [0, 0, 0, 8] } : { margin: [0, 14, 0, 8] }),
});

const CONTENTS_TOP = PAGE.height - PAGE.bottom - 24;

/** The sections and their pages, at the foot of the first page. */
export const contents = (titles: readonly string[]): Content => ({
  absolutePosition: { x: PAGE.side, y: CONTENTS_TOP },
  columnGap: 14,
  fontSize: 7,
  columns: titles.map((title, index) => ({
    width: 'auto',
    stack: [
      { text: title, bold: true, color: COLOR.brand, linkToDestination: sectionId(index + 1), noWrap: true },
      { text: ['página ', { pageReference: sectionId(index + 1) }], color: COLOR.muted },
    ],
  })),
});

export const subheading = (text: string): Content => ({
  text,
  headlineLevel: 2,
  bold: true,
  fontSize: 10.5,
  color: COLOR.deep,
  margin: [0, 8, 0, 3],
});

export const label = (text: string, color: string = COLOR.brand): Content => ({
  text,
  bold: true,
  fontSize: 8.5,
  color,
  margin: [0, 0, 0, 3],
});

export const paragraph = (text: string): Content => ({ text, margin: [0, 0, 0, 6] });

export const footnote = (text: string): Content => ({ text, fontSize: 7.5, color: COLOR.muted, margin: [0, 0, 0, 6] });

export const callout = (text: string): Content => ({
  table: { widths: [CONTENT_WIDTH - 16], body: [[{ text, fillColor: COLOR.amberTint, fontSize: 8 }]] },
  layout: padded(8, 5, 3),
  margin: [0, 0, 0, 5],
});

/** The dark band across the top of a first page. */
export const masthead = (kind: string, title: string, facts: string): Content => ({
  table: {
    widths: [CONTENT_WIDTH],
    body: [
      [
        {
          fillColor: COLOR.deep,
          color: COLOR.white,
          stack: [
            {
              columns: [
                { text: 'Sereno', bold: true, fontSize: 12, width: 80 },
                { text: kind, alignment: 'right', color: COLOR.soft, fontSize: 9.5, margin: [0, 2, 0, 0] },
              ],
            },
            {
              text: title,
              fontSize: title.length > 70 ? 13 : title.length > 36 ? 17 : 23,
              lineHeight: 1.05,
              margin: [0, title.length > 70 ? 16 : 26, 0, 5],
            },
            { text: facts, color: COLOR.soft, fontSize: 9.5 },
          ],
        },
      ],
    ],
  },
  layout: padded(PAGE.side, 36, 20),
  margin: [-PAGE.side, -PAGE.top, -PAGE.side, 16],
});

const FIGURE_GAP = 16;

/** Side by side, in one size at which the longest fits on a line. */
export function keyFigures(facts: readonly Fact[]): Content {
  const figures = facts.map(([title, value]) => ({ title: rich(title).text, ...rich(value) }));
  const width = (CONTENT_WIDTH - FIGURE_GAP * (figures.length - 1)) / figures.length;
  const fontSize = Math.min(...figures.map(({ text }) => sizeToFit(text, width, 19)));
  return {
    columnGap: FIGURE_GAP,
    columns: figures.map(({ title, text, note, tone }) => ({
      width,
      stack: [
        rule(width, tone ? TONE_COLORS[tone] : COLOR.deep, 1.5),
        { text: title, bold: true, fontSize: 8.5, margin: [0, 6, 0, 1] },
        { text, bold: true, fontSize, color: tone ? TONE_COLORS[tone] : COLOR.deep, lineHeight: 1.1 },
        { text: note || '', fontSize: 7.5, color: COLOR.muted, lineHeight: 1.15 },
      ],
    })),
    margin: [0, 0, 0, 16],
  };
}

export const pageFooter =
  (text: string): DynamicContent =>
  (page, pages) => ({
    stack: [
      rule(),
      {
        columns: [
          { text, width: CONTENT_WIDTH - 70 },
          { text: `Página ${page} de ${pages}`, alignment: 'right', width: 70 },
        ],
        fontSize: 7,
        color: COLOR.muted,
        margin: [0, 5, 0, 0],
      },
    ],
    margin: [PAGE.side, 12, PAGE.side, 0],
  });
