import type { ReplayMonth } from '../../../../../lib/contracts/assessment.ts';
import { formatPesos } from '../../../../../lib/domain/pesos.ts';
import { dated, type Owed, priceDebts } from '../../../engine/debts.ts';
import type { Findings } from '../../../engine/finding.ts';
import { addCharges } from '../../../engine/surcharges.ts';
import { paragraph } from '../../../engine/wording.ts';
import type { Facts } from '../../../facts/facts.ts';
import { aboveCarriedTolerance } from '../carried-credit.ts';
import { type Figures, replayOf, type Scope, type Step } from './replay.ts';

/** Each month's tax in the first replay, and what the second would make of it. */
export function replayDebts(facts: Facts, findings: Findings): Owed[] {
  const contingent = replayOf(facts, findings, 'contingent');
  return replayOf(facts, findings).flatMap(({ month, figures }, index): Owed[] => {
    if (!figures) return [];
    const first: Owed = { ...dated({ tax: 'iva', pesos: figures.tax }, month), class: 'determined' };
    const pesos = contingent[index]?.figures?.tax ?? figures.tax;
    return pesos === figures.tax ? [first] : [first, { ...first, class: 'contingent', pesos, instead: first }];
  });
}

/** The carried credit overstated where the replay ends or breaks, with the step that stopped it, if any. */
export const pendingOverstatements = (steps: readonly Step[]) =>
  steps.flatMap(({ month, figures }, index) => {
    const next = steps[index + 1];
    if (!figures || figures.declaredCarriedOut === null || next?.figures) return [];
    const difference = figures.declaredCarriedOut - figures.carriedOut;
    const amount = aboveCarriedTolerance(difference, month.period, month.parameters);
    return amount > 0 ? [{ month, amount, next }] : [];
  });

function whyNotReplayed({ month, adjustment }: Step): string {
  if (month.f29 === 'filed') return 'El F29 puede estar mal leído, así que no se usa.';
  if (adjustment.absence) return 'La falta del F29 está explicada.';
  if (month.f29 === 'missing') return 'El F29 no se presentó y falta un registro completo: sin cuantificar.';
  if (month.f29 === 'not-required') return 'Segunda categoría, sin retenciones ni PPM a la vista: no corresponde F29.';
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

/** A replay as the screens and the PDF show it: with its own charges, whatever else a month owes or was billed. */
export function replayTable(facts: Facts, findings: Findings, scope: Scope): ReplayMonth[] {
  const debts = priceDebts(
    replayDebts(facts, findings).filter((owed) => [scope, 'determined'].includes(owed.class)),
    facts,
  );
  return replayOf(facts, findings, scope).map((step) => {
    const { period, f29, deadline, prescribed } = step.month;
    const row = { period, f29, deadline, prescribed };
    if (!step.figures) return { ...row, figures: null, note: whyNotReplayed(step) };
    const { tax: _tax, spare: _spare, ...figures } = step.figures;
    const charges = addCharges(debts.filter((debt) => debt.period === period).map((debt) => debt.charges));
    return { ...row, figures: { ...figures, charges }, note: remarks(step, step.figures) || null };
  });
}
