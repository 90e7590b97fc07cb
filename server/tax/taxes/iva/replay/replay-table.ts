import type { Debt, ReplayMonth } from '../../../../../lib/contracts/assessment.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { addCharges } from '../../../engine/debts/surcharges.ts';
import { paragraph } from '../../../engine/rules/wording.ts';
import type { Figures, Replays, Step } from './replay.ts';

function whyNotReplayed({ month, adjustment }: Step): string {
  if (month.f29 === 'filed') return 'El F29 puede estar mal leído, así que no se usa.';
  if (adjustment.absence) return 'La falta del F29 está explicada.';
  if (month.f29 === 'missing') return 'El F29 no se presentó y falta un registro completo: sin cuantificar.';
  if (month.exemptFromFiling) return 'Mes fuera de la actividad del contribuyente.';
  return month.notYetDue ? 'El F29 aún no vence.' : 'No tenemos el F29 de este mes.';
}

function remarks({ month, adjustment }: Step, { spare, tax }: Figures): string {
  const { debitGap, creditExcess, carriedIn, carriedOut, unpaid } = adjustment;
  return paragraph(
    !month.sales && 'Sin el registro de ventas completo, se acepta el débito declarado.',
    !month.purchases && 'Sin el registro de compras completo, se acepta el crédito declarado.',
    month.f29 === 'missing' && !month.sales?.receiptsSeen && 'No incluye boletas: falta el resumen de ventas.',
    spare > 0 && `Quedan ${formatPesos(spare)} de remanente sin usar, disponibles para los meses siguientes.`,
    debitGap + creditExcess + carriedIn + carriedOut + unpaid > 0 && 'No incluye las diferencias explicadas.',
    month.prescribed && tax > 0 && 'Período prescrito: no suma a la exposición.',
  );
}

/** Surcharges on débito that was declared a month late are owed apart from any month's tax. */
const isOfReplay = (debt: Debt): boolean => debt.class === 'determined' || debt.charges.tax !== 0;

/** A replay as the screens and the PDF show it. */
export const replayTable = (replays: Replays, scope: keyof Replays, debts: readonly Debt[]): ReplayMonth[] =>
  replays[scope].map((step) => {
    const { period, f29, deadline, prescribed } = step.month;
    const row = { period, f29, deadline, prescribed };
    if (!step.figures) return { ...row, figures: null, note: whyNotReplayed(step) };
    const { tax: _tax, spare: _spare, ...figures } = step.figures;
    const charges = addCharges(
      debts
        .filter(
          (debt) =>
            debt.tax === 'iva' &&
            debt.period === period &&
            isOfReplay(debt) &&
            [scope, 'determined'].includes(debt.class),
        )
        .map((debt) => debt.charges),
    );
    return { ...row, figures: { ...figures, charges }, note: remarks(step, step.figures) || null };
  });
