import type { Content, CustomTableLayout, Style, TableCell } from 'pdfmake/interfaces.js';
import { formatDate } from '../../../lib/domain/calendar-date.ts';
import { formatRut } from '../../../lib/domain/rut.ts';
import {
  type Block,
  type Fact,
  laidOut,
  type Report,
  type RichCell,
  rich,
  SAMPLE_LABEL,
  type Table,
} from '../../../lib/views/model.ts';
import { callout, footnote, keyFigures, masthead, padded, pageFooter, paragraph, subheading } from './blocks.ts';
import { clip, printable, sizeToFit } from './printable.ts';
import { renderPdf } from './render.ts';
import { COLOR, CONTENT_WIDTH, TONE_COLORS } from './theme.ts';

const GUTTER = 84;
const FACT_SIZE = 8.5;

/** With a hyphen that does not break, so that no line ends in an amount's sign. */
const words = (text: string): string => printable(text).replaceAll(' -$', ' \u2011$$');

const small = (note: RichCell['note']) => (note ? [{ text: words(note), fontSize: 6.8, color: COLOR.muted }] : []);

const cellOf = ({ text, note, tone }: RichCell) => ({
  stack: [words(text), ...small(note)],
  ...(tone && { color: TONE_COLORS[tone] }),
});

const TABLE_SIZE = 7.5;
const CELL_SIDE = 4;
const ROWS_KEPT_TOGETHER = 6;

const TABLE_LAYOUT: CustomTableLayout = {
  ...padded(CELL_SIDE, 2.5, 1.5),
  hLineWidth: (line) => (line === 0 ? 0 : line === 1 ? 0.8 : 0.4),
  hLineColor: (line) => (line === 1 ? COLOR.brand : COLOR.rule),
};

/** Widths are fixed, as pdfmake lets one long word push a flexible column off the page. */
function drawTable(table: Table): Content {
  const { columns, rows } = laidOut(table);
  const characters = columns.reduce((sum, { width }) => sum + width, 0);
  const widths = columns.map(({ width }) => (width / characters) * CONTENT_WIDTH - 2 * CELL_SIDE);
  const drawCell = (cell: RichCell, index: number, style: Style): TableCell => ({
    ...cellOf(cell),
    ...(columns[index]?.numeric && {
      alignment: 'right',
      fontSize: sizeToFit(cell.text, widths[index] ?? 0, TABLE_SIZE),
    }),
    ...style,
  });
  const body = [
    columns.map(({ title }, index) =>
      drawCell({ text: title }, index, { bold: true, color: COLOR.brand, fontSize: TABLE_SIZE }),
    ),
    ...rows.flatMap(({ cells, total, heading }): TableCell[][] => [
      ...(heading
        ? [cells.map(() => ({ text: words(clip(heading, 200)), color: COLOR.brand, colSpan: cells.length }))]
        : []),
      cells.map((cell, index) => drawCell(cell, index, total ? { bold: true, fillColor: COLOR.tint } : {})),
    ]),
  ];
  return {
    stack: [{ table: { headerRows: 1, dontBreakRows: true, widths, body }, layout: TABLE_LAYOUT }],
    unbreakable: rows.length <= ROWS_KEPT_TOGETHER,
    fontSize: TABLE_SIZE,
    lineHeight: 1.1,
    margin: [0, 0, 0, 8],
  };
}

function drawFact([title, value]: Fact): Content {
  const { text, note, tone } = rich(title);
  const aside = note ? { text: note, fontSize: sizeToFit(note, GUTTER - 8, FACT_SIZE) } : [];
  return {
    columns: [
      {
        width: GUTTER,
        margin: [0, 0, 4, 0],
        stack: [words(text), aside],
        bold: true,
        color: tone ? TONE_COLORS[tone] : COLOR.brand,
      },
      { width: CONTENT_WIDTH - GUTTER, ...cellOf(rich(value)) },
    ],
    fontSize: FACT_SIZE,
    margin: [0, 0, 0, 4],
  };
}

function drawBlock(block: Block): Content {
  switch (block.kind) {
    case 'table':
      return drawTable(block);
    case 'heading': {
      if (!block.note) return subheading(words(block.text));
      const stack = [
        { text: words(block.text), bold: true, fontSize: 10.5, color: COLOR.deep },
        { text: block.note, fontSize: 7.5, color: TONE_COLORS[block.tone ?? 'muted'] },
      ];
      return {
        headlineLevel: 2,
        table: { widths: [CONTENT_WIDTH - 16], body: [[{ stack, fillColor: COLOR.tint }]] },
        layout: padded(8, 6, 3),
        margin: [0, 8, 0, 6],
      };
    }
    case 'list': {
      const items = block.items.map((item): Content => ({ text: words(item), margin: [0, 0, 0, 3] }));
      return [
        block.title ? subheading(block.title) : [],
        { ...(block.ordered ? { ol: items } : { ul: items }), markerColor: COLOR.brand, margin: [0, 0, 0, 4] },
      ];
    }
    case 'facts':
      return block.facts.map(drawFact);
    case 'figures':
      return keyFigures(block.facts);
    default:
      return { paragraph, note: footnote, warning: callout }[block.kind](words(block.text));
  }
}

export const draw = (blocks: readonly Block[]): Content[] => blocks.map(drawBlock);

export function reportPdf({ title, name, sample, date, summary, detail, ...report }: Report): Promise<Uint8Array> {
  const rut = `RUT ${formatRut(report.rut)}`;
  return renderPdf(`${title}, ${rut}`, {
    content: [
      masthead(title, name ? printable(clip(name, 120)) : rut, `${rut} · Preparado el ${formatDate(date)}`),
      sample ? callout(SAMPLE_LABEL) : [],
      ...draw([...summary, ...detail]),
    ],
    footer: pageFooter(`${title}, ${rut}`),
  });
}
