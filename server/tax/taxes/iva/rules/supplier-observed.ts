import { formatDate } from '../../../../../lib/domain/calendar-date.ts';
import { enumerate } from '../../../engine/wording.ts';
import { type Hit, isInvoice, vatAt } from '../../../facts/documents/hits.ts';
import type { RecordsRule } from '../../../facts/scopes.ts';
import { IssuerMark } from '../../../records/rcv/documents.ts';
import { doubtedSupplierVerdicts } from '../doubted-suppliers.ts';
import { isCounterparty, scanBySupplier, supplierFactsOf, suppliersOf } from '../suppliers.ts';

export const supplierObserved: RecordsRule = {
  id: 'supplier-observed',
  title: 'Proveedor observado por el SII',
  class: 'contingent',
  area: 'proveedores',
  description:
    'El SII marca al emisor de una factura en el registro de compras, o le mantiene una alerta grave. Las notas ' +
    'de crédito del proveedor, de ese mes y los dos siguientes, la rebajan.',
  forClient: 'Hay facturas de un proveedor al que el SII le mantiene una observación.',
  basis: 'DL 825 art. 23 N°5; Código Tributario arts. 8 ter y 59 bis',
  innocentCauses: ['Una marca del SII no hace falsa una factura.', 'La observación es posterior a la operación.'],
  nextStep: 'Reúne contratos, guías de despacho y pagos nominativos que acrediten cada operación con este proveedor.',
  check(facts) {
    const suppliers = suppliersOf(facts);
    const alertCounts = suppliers.facts.map((known) => known?.graveAlerts?.length ?? -1);
    const { hits: invoices, unchecked } = scanBySupplier(facts.months, facts, (documents, row, supplier) => {
      if (!isInvoice(documents.type[row] ?? 0) || !isCounterparty(documents.rutBody[row] ?? 0)) return 0;
      const alerts = alertCounts[supplier] ?? -1;
      const mark = documents.issuerMark[row];
      if (alerts > 0 || mark === IssuerMark.Aggressive) return vatAt(documents, row);
      return alerts < 0 && mark === IssuerMark.Unknown ? null : 0;
    });
    const causeOf = (hit: Hit): string => {
      const known = supplierFactsOf(hit, suppliers);
      if (!known?.graveAlerts?.length) return 'está marcado por el SII en el registro de compras';
      const alerts = enumerate(known.graveAlerts.map((alert) => `«${alert}»`));
      return `tiene una alerta grave del SII${known.asOf ? ` al ${formatDate(known.asOf)}` : ''}: ${alerts}`;
    };
    return doubtedSupplierVerdicts(facts, { invoices, unchecked, input: 'supplier-status', causeOf });
  },
};
