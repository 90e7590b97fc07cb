import type { Estimate } from '../../../lib/contracts/year.ts';
import { formatDateLong } from '../../../lib/domain/calendar-date.ts';
import { formatPeriod } from '../../../lib/domain/period.ts';
import { formatPesos } from '../../../lib/domain/pesos.ts';
import { valueIn } from '../../tax/engine/form.ts';
import { f22 } from '../../tax/forms/f22/lines.ts';
import type { Wording } from './letter.ts';

function outcome(estimate: Estimate): string[] {
  const { base, toPay, refund, owners, dueOn, asOf } = estimate;
  const earned =
    base < 0
      ? `una pérdida de ${formatPesos(-base)}, que se descuenta el próximo año`
      : `una utilidad tributaria de ${formatPesos(base)}`;
  if (owners && base < 0)
    return [
      `Los registros muestran ${earned}.`,
      `La empresa no paga este impuesto, y cada dueño puede usar su parte de los ${formatPesos(owners.ppm ?? 0)} ya anticipados (PPM).`,
    ];
  if (owners)
    return [
      `Los registros muestran ${earned}.`,
      `La empresa no paga este impuesto: cada dueño declara su parte de la utilidad, y descuenta su parte de los ${formatPesos(owners.ppm ?? 0)} ya anticipados (PPM)${owners.assetCredit > 0 ? ` y de los ${formatPesos(owners.assetCredit)} de crédito por activo fijo` : ''}.`,
    ];
  const [tax, advanced] = [f22.tax, f22.allPpm].map((line) => formatPesos(valueIn(estimate, line)));
  const deadline = `El plazo ${dueOn < asOf ? 'venció' : 'vence'} el ${formatDateLong(dueOn)}${dueOn < asOf && toPay > 0 ? ', y el monto no incluye recargos' : ''}.`;
  const result =
    toPay > 0
      ? `Estimamos que tendrá que pagar cerca de ${formatPesos(toPay)}.`
      : refund > 0
        ? `Estimamos que podrá pedir una devolución de cerca de ${formatPesos(refund)}.`
        : 'Estimamos que no tendrá que pagar ni recibirá devolución.';
  return [
    `${result} ${deadline}`,
    `Los registros muestran ${earned}. El impuesto es de ${tax}, y durante el año ya anticipó ${advanced} (PPM).`,
  ];
}

/** Only a complete estimate is told. */
export function yearMessage(taxpayer: string, estimate: Estimate): Wording {
  const { year, soFar, offers } = estimate;
  const canSave = offers.some(({ saving, applied }) => applied === 0 && (saving ?? 0) > 0);
  return {
    subject: `estimación de su renta de ${year}`,
    paragraphs: [
      `Preparamos una estimación del impuesto a la renta de ${taxpayer} por el año ${year}${soFar ? `, con lo que va hasta ${formatPeriod(soFar)}` : ''}.`,
      ...outcome(estimate),
      ...(canSave ? ['Hay beneficios que podrían rebajar el impuesto. Revisémoslos antes de declarar.'] : []),
      'Es una estimación, y puede cambiar. Cuéntenos si al 31 de diciembre quedan facturas sin cobrar o sin pagar, si hubo gastos sin factura, y cuánto retiraron los dueños.',
    ],
  };
}
