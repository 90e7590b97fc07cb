import type { RecordsRule } from '../../../facts/scopes.ts';
import { TAX_CODES } from '../../../forms/f29/back.ts';
import { f29 } from '../../../forms/f29/lines.ts';
import { chargedOnSales } from '../../charged-on-sales.ts';

export const advanceVatUnpaid: RecordsRule = {
  id: 'advance-vat-unpaid',
  title: 'IVA anticipado sin enterar',
  class: 'determined',
  area: 'ppm-y-retenciones',
  description: 'El IVA anticipado que se cobró en ventas de harina, carne o faenamiento supera al código 555.',
  forClient: 'Se declaró menos IVA anticipado que el cobrado a sus clientes.',
  basis: 'DL 825 art. 3; Código Tributario art. 97 N°11',
  innocentCauses: ['El anticipo se declaró en otro código.'],
  nextStep: 'Rectifica el F29 para enterar en el código 555 el anticipo cobrado: es impuesto de los compradores.',
  check: chargedOnSales({
    name: 'IVA anticipado',
    codes: TAX_CODES.advance,
    line: f29.advanceCharged,
    registeredIn: (sales) => sales.advanceVat,
    settle: (pesos) => ({ debt: { tax: 'advance-iva', pesos }, amends: [[f29.advanceCharged, pesos]] }),
  }),
};
