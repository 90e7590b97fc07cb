import { isCreditNote } from '../../../../lib/domain/document-types.ts';
import { formatCount } from '../../../../lib/domain/pesos.ts';
import { headingKey } from '../../formats/table/header.ts';
import { CellFault } from '../../formats/table/numbers.ts';
import { type RegisterLayout, sideInCell } from './layout.ts';

/** Why a book lists a row that counts nowhere. */
export type LeftOut = 'annulled' | 'not-in-force' | 'no-tax-document';

const ANNULLED = /^(doc|documento|factura|boleta|folio)?(anulad[oa]|anul|nul[oa])$/;
const YES = /^(a|s|si|x|1|y|yes|true|verdadero)$/;
const NO = /^(|n|no|0|false|falso|null|vigente)$/;
const UNCLEAR = new CellFault('no deja claro si el documento vale: escribe «Vigente» o «Anulado»');

/** A hand-kept book writes the word where the name would go. */
export const saysAnnulled = (cell: string): boolean => ANNULLED.test(headingKey(cell));

function byState(key: string, heading: string, purchases: boolean): LeftOut | CellFault | null {
  // The credit note is then in the book too, and undoes the invoice.
  if (/anulad.*(nota|nc)|^no(anulad|rechazad|reclamad)/.test(key)) return null;
  if (/anulad/.test(key) || ANNULLED.test(key)) return 'annulled';
  if (/borrador|^novigente/.test(key)) return 'not-in-force';
  if (!/rechazad|reclamad/.test(key)) return key === 'a' ? UNCLEAR : null;
  if (purchases || /sii/.test(heading + key)) return 'not-in-force';
  // A sale that the customer refused still bears IVA, and one that the SII refused never existed.
  return /reclamad|cliente|receptor|comercial/.test(heading + key) ? null : UNCLEAR;
}

/** What a row's marks say: that it is left out, a problem where they are unclear, or null if it counts. */
export function markOf(
  layout: RegisterLayout,
  cells: readonly string[],
  type: number,
): { reason: LeftOut } | { problem: string } | null {
  const { header, columns, annulledColumns, stateColumns, remarkColumns } = layout;
  const said = sideInCell(cells[layout.sideColumn]);
  if (said && (said === 'purchases') !== (layout.side === 'purchases'))
    return {
      problem: 'El archivo mezcla compras y ventas, y la fila es del otro libro. Guarda cada uno por separado.',
    };
  // A credit note's remark speaks of the invoice that it annuls.
  const worded = [columns.name, columns.rut, ...(isCreditNote(type) ? [] : remarkColumns)];
  if (worded.some((column) => saysAnnulled(cells[column] ?? ''))) return { reason: 'annulled' };
  for (const column of [...annulledColumns, ...stateColumns]) {
    const cell = cells[column] ?? '';
    const key = headingKey(cell);
    const byFlag = YES.test(key) || ANNULLED.test(key) ? 'annulled' : NO.test(key) ? null : UNCLEAR;
    const mark = annulledColumns.includes(column)
      ? byFlag
      : byState(key, header.keys[column] ?? '', layout.side === 'purchases');
    if (mark instanceof CellFault) return { problem: mark.about(header.cells[column] ?? '', cell) };
    if (mark) return { reason: mark };
  }
  return null;
}

const NOUNS: Record<LeftOut, [one: string, many: string]> = {
  annulled: ['fila marcada como anulada', 'filas marcadas como anuladas'],
  'not-in-force': ['fila marcada como borrador o rechazada', 'filas marcadas como borrador o rechazadas'],
  'no-tax-document': [
    'fila de un tipo que no lleva IVA al F29, como una guía de despacho',
    'filas de tipos que no llevan IVA al F29, como guías de despacho',
  ],
};

const MOST_LINES_NAMED = 10;

/** Gathers the rows that count nowhere, for a note on each reason. */
export class LeftOutRows {
  private readonly lines = new Map<LeftOut, number[]>();

  add(reason: LeftOut, line: number): void {
    if (!this.lines.has(reason)) this.lines.set(reason, []);
    this.lines.get(reason)?.push(line);
  }

  notes(): string[] {
    return [...this.lines].map(([reason, lines]) => {
      const named = lines.slice(0, MOST_LINES_NAMED).join(', ') + (lines.length > MOST_LINES_NAMED ? '…' : '');
      const [verb, noun] = lines.length === 1 ? ['contó', 'línea'] : ['contaron', 'líneas'];
      return `No se ${verb} ${formatCount(lines.length, ...NOUNS[reason])} (${noun} ${named}).`;
    });
  }
}
