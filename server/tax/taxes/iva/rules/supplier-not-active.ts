import { formatDate } from '../../../../../lib/domain/calendar-date.ts';
import { cell, formatPacked, type Hit, isSellersInvoice, monthsAfter, vatAt } from '../../../facts/documents/hits.ts';
import type { RecordsRule } from '../../../facts/scopes.ts';
import { packDate } from '../../../records/rcv/documents.ts';
import type { SupplierFacts } from '../../../records/taxpayer-records.ts';
import { doubtedSupplierVerdicts } from '../doubted-suppliers.ts';
import { scanBySupplier, supplierFactsOf, suppliersOf } from '../suppliers.ts';

/** A start of activities may be reported up to two months late (Código Tributario art. 68). */
const GRACE_MONTHS = 2;

interface Activity {
  start: number;
  end: number;
}

const activityOf = ({ startOfActivities, endOfActivities }: SupplierFacts): Activity => ({
  start: startOfActivities ? packDate(startOfActivities) : 0,
  end: endOfActivities ? packDate(endOfActivities) : 0,
});

/** An end older than the start belongs to an earlier life of the same RUT, and the start decides. */
const hadClosed = ({ start, end }: Activity, date: number): boolean => end > 0 && end >= start && date > end;

const hadNotStarted = ({ start, end }: Activity, date: number): boolean =>
  date < start && monthsAfter(date, GRACE_MONTHS) < start && !(date <= end && end < start);

export const supplierNotActive: RecordsRule = {
  id: 'supplier-not-active',
  title: 'Proveedor sin actividad vigente',
  class: 'contingent',
  area: 'proveedores',
  description:
    'Una factura es posterior al término de giro de su emisor, o más de dos meses anterior a su inicio de ' +
    'actividades. Las notas de crédito del proveedor, de ese mes y los dos siguientes, la rebajan.',
  forClient: 'Hay facturas de un proveedor que, en esas fechas, no tenía actividad vigente ante el SII.',
  basis: 'DL 825 art. 23 N°5; Código Tributario arts. 68 y 69',
  innocentCauses: [
    'La factura se pagó con un medio nominativo que indica el RUT y el folio.',
    'El vendedor declaró y pagó el IVA.',
  ],
  nextStep:
    'Consulta la situación tributaria del proveedor y reúne el comprobante de pago y la prueba de la operación.',
  check(facts) {
    const suppliers = suppliersOf(facts);
    const activities = suppliers.facts.map((known) => known && !known.undated && activityOf(known));
    const { hits: invoices, unchecked } = scanBySupplier(facts.months, facts, (documents, row, supplier) => {
      if (!isSellersInvoice(documents.type[row] ?? 0)) return 0;
      const activity = activities[supplier];
      const date = documents.date[row] ?? 0;
      if (!activity) return null;
      return hadClosed(activity, date) || hadNotStarted(activity, date) ? vatAt(documents, row) : 0;
    });
    const causeOf = (hit: Hit): string => {
      const known = supplierFactsOf(hit, suppliers);
      if (!known) return 'no tenía actividad vigente';
      const activity = activityOf(known);
      const source = `fuente: ${known.source}${known.asOf ? `, al ${formatDate(known.asOf)}` : ''}`;
      return hadClosed(activity, cell(hit, 'date'))
        ? `facturó después de su término de giro, del ${formatPacked(activity.end)} (${source})`
        : `facturó más de dos meses antes de iniciar actividades, el ${formatPacked(activity.start)} (${source})`;
    };
    return doubtedSupplierVerdicts(facts, { invoices, unchecked, input: 'registry', causeOf });
  },
};
