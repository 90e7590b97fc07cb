import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { type Line, statedTotal, valueIn } from '../../../engine/form.ts';
import { paragraph } from '../../../engine/wording.ts';
import { formContextOf } from '../../../facts/facts.ts';
import type { RecordsRule } from '../../../facts/scopes.ts';
import { TAX_CODES } from '../../../forms/f29/back.ts';
import type { Batch } from '../../../forms/f29/batch.ts';
import { lineGaps, place } from '../../../forms/f29/line-gaps.ts';
import { f29 } from '../../../forms/f29/lines.ts';
import { chargedOnSales } from '../../charged-on-sales.ts';

export const additionalTaxUnderdeclared: RecordsRule = {
  id: 'additional-tax-underdeclared',
  title: 'ILA declarado de menos',
  class: 'determined',
  area: 'debito-fiscal',
  description:
    'El impuesto adicional a las bebidas (ILA) que recargan las ventas supera al código 602. Lo adeudado descuenta ' +
    'el ILA de las compras del mes que el F29 no usó, y su remanente.',
  forClient: 'Se declaró menos impuesto a las bebidas que el cobrado en sus ventas.',
  basis: 'DL 825 arts. 42 y 44; Código Tributario art. 97 N°11',
  innocentCauses: ['Existe una rectificatoria que aún no se ha cargado.'],
  nextStep: 'Completa el cuadro del ILA, en el reverso, con sus débitos y sus créditos, y rectifica el F29.',
  check: chargedOnSales({
    name: 'ILA',
    codes: TAX_CODES.ila,
    line: f29.ilaDebits,
    registeredIn: (sales) => sales.ila,
    settle(amount, month, facts) {
      const { declared, sales, purchases } = month;
      const claimed = statedTotal(declared, f29.ilaCredits) - valueIn(declared, f29.ilaCarriedIn);
      const unclaimed = Math.max(0, (purchases?.ila ?? 0) - claimed);
      const credit = unclaimed + valueIn(declared, f29.ilaCarriedOut);
      const pesos = Math.max(0, amount - credit);
      const gapsIn = ({ terms = { adds: [] } }: Line, batches: readonly Batch[]) =>
        lineGaps(terms, 1, declared, batches, formContextOf(month, facts));
      return {
        debt: { tax: 'ila', pesos },
        amends: [
          ...place(amount, gapsIn(f29.ilaDebits, sales.batches), 1, f29.spiritsDebit),
          ...place(unclaimed, gapsIn(f29.ilaCredits, purchases?.batches ?? []), 1, f29.spiritsCredit),
        ],
        remark: paragraph(
          credit > 0 && `Con ${formatPesos(credit)} de crédito de ILA sin usar, se adeudan ${formatPesos(pesos)}.`,
          (!purchases || purchases.uncodedTaxes) && 'Falta el ILA de las compras del mes, que podría rebajar la deuda.',
        ),
      };
    },
  }),
};
