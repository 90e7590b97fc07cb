import { isCreditNote } from '../../../../../lib/domain/document-types.ts';
import { groupBy } from '../../../../../lib/domain/group-by.ts';
import { formatPeriod, type Period } from '../../../../../lib/domain/period.ts';
import { formatCount, formatPesos } from '../../../../../lib/domain/pesos.ts';
import { lackIf, resultOf } from '../../../engine/rule.ts';
import type { Sheet } from '../../../facts/books.ts';
import { documentFindings } from '../../../facts/documents/evidence.ts';
import {
  amountOf,
  cell,
  documentOf,
  formatPacked,
  type Hit,
  hitsOfType,
  isInvoice,
  largest,
  leadIn,
  monthsAfter,
} from '../../../facts/documents/hits.ts';
import { PairIndex } from '../../../facts/documents/pair-index.ts';
import { sheetsOf } from '../../../facts/facts.ts';
import { eachMonth, lacksOf, type RecordsRule } from '../../../facts/scopes.ts';
import { creditNote } from '../../../forms/f29/measures.ts';

const MONTHS_TO_ISSUE = 6;
const ELECTRONIC_INVOICE = 33;

type LateNote = Hit & { citedOn: number };

/** The folio that a note cites; 0 where it cites none, or text such as `81-82`. */
function citedFolio({ sheet, row }: Hit): number {
  const { bytes, ends } = sheet.documents.referenceFolio;
  let folio = 0;
  for (let at = ends[row - 1] ?? 0; at < (ends[row] ?? 0); at++) {
    const digit = (bytes[at] ?? 0) - 48;
    if (digit < 0 || digit > 9) return 0;
    folio = folio * 10 + digit;
  }
  return folio;
}

const citedType = ({ sheet, row }: Hit): number => sheet.documents.referenceType[row] || ELECTRONIC_INVOICE;

/** For each note, the date of the invoice that it cites, or 0 where that is not in hand. */
function citedDates(notes: readonly Hit[], sheets: readonly Sheet[]): number[] {
  const index = new PairIndex(notes.length);
  const entries = notes.map((note) => index.add(citedType(note), citedFolio(note)));
  const dates = new Uint32Array(index.size);
  for (const { documents } of notes.length > 0 ? sheets : []) {
    const { count, type, folio, date } = documents;
    for (let row = 0; row < count; row++) {
      const entry = index.find(type[row] ?? 0, folio[row] ?? 0);
      // Buyers number their facturas de compra alike; the latest date raises no false alarm.
      if (entry >= 0 && folio[row] !== 0) dates[entry] = Math.max(dates[entry] ?? 0, date[row] ?? 0);
    }
  }
  return entries.map((entry) => dates[entry] ?? 0);
}

export const lateCreditNote: RecordsRule = {
  id: 'late-credit-note',
  title: 'Nota de crédito fuera de plazo',
  class: 'contingent',
  area: 'notas-de-credito',
  description:
    'Una nota de crédito se emitió más de seis meses después de la factura que cita, o el registro la marca con IVA fuera de plazo, y el F29 la descontó.',
  forClient: 'Se rebajó IVA con una nota de crédito emitida fuera del plazo legal.',
  basis: 'DL 825 arts. 21 N°2 y 70',
  innocentCauses: [
    'Es un descuento o una bonificación, que no tienen plazo.',
    'La entrega fue posterior a la factura.',
  ],
  nextStep: 'Revisa el motivo de la nota: si es una devolución o una anulación, no puede rebajar el débito.',
  check(facts) {
    const sheets = sheetsOf(facts.months, 'sales');
    const notes = hitsOfType(sheets, isCreditNote).filter(
      (note) => isInvoice(citedType(note)) || note.sheet.documents.lateVat[note.row],
    );
    const dates = citedDates(notes, sheets);
    const late: LateNote[] = [];
    const untraced = new Set<Period>();
    notes.forEach((note, position) => {
      const citedOn = dates[position];
      if (note.sheet.documents.lateVat[note.row]) late.push({ ...note, citedOn: citedOn ?? 0 });
      else if (!citedOn) untraced.add(note.sheet.period);
      else if (cell(note, 'date') > monthsAfter(citedOn, MONTHS_TO_ISSUE)) late.push({ ...note, citedOn });
    });
    const byPeriod = groupBy(late, (note) => note.sheet.period);
    const citation = (note: LateNote) =>
      note.citedOn
        ? `cita la factura N° ${citedFolio(note)} del ${formatPacked(note.citedOn)}`
        : 'figura con IVA fuera de plazo';
    return eachMonth(facts, (month) => {
      const { period } = month;
      const hits = byPeriod.get(period) ?? [];
      const word = () => ({
        message:
          `En ${formatPeriod(period)} se rebajan ${formatPesos(amountOf(hits))} de débito con ` +
          `${formatCount(hits.length, 'nota de crédito', 'notas de crédito')} de más de seis meses de atraso. ` +
          `${leadIn(hits)} ${documentOf(largest(hits))}, que ${citation(largest(hits))}.`,
        correction: { kind: 'late-notes' as const, hits },
      });
      return resultOf(
        documentFindings(period, hits, word, (note) => `La nota ${citation(note)}`),
        [
          ...lacksOf(period, ['sales'], facts),
          ...lackIf(untraced.has(period), 'cited-invoices', month),
          ...lackIf(!month.books.sales.itemised && month.books.sales.batches.some(creditNote), 'itemised-sales', month),
        ],
      );
    });
  },
};
