import type { Draft, DraftBox, DraftComparison, DraftDifference, DraftLine } from '../contracts/draft.ts';
import { formatDate } from '../domain/calendar-date.ts';
import { formatCount, formatPesos } from '../domain/pesos.ts';
import { formatInstant } from '../domain/santiago-time.ts';

// What screens, reports and the command line all say of a draft.

export const linesOf = ({ sections }: Pick<Draft, 'sections'>): DraftLine[] => sections.flatMap(({ lines }) => lines);

export const boxesOf = (line: DraftLine): DraftBox[] => (line.count ? [line.count, line] : [line]);

/** The lines that hold something, here or in the forms beside the draft, by section. */
export function sectionsInUse({ sections, proposal, filed }: Draft): Draft['sections'] {
  const isStated = ({ code }: DraftBox) => proposal?.codes[code] || filed?.codes[code];
  return sections
    .map(({ title, lines }) => ({ title, lines: lines.filter((line) => line.inUse || boxesOf(line).some(isStated)) }))
    .filter(({ lines }) => lines.length > 0);
}

/** What the analyst is to type. The unlikely ones are carried balances of which the taxpayer shows no sign. */
export function askedLines(draft: Draft): Record<'likely' | 'unlikely', DraftLine[]> {
  const asked = linesOf(draft).filter((line) => line.asked);
  return { likely: asked.filter(({ inUse }) => inUse), unlikely: asked.filter(({ inUse }) => !inUse) };
}

/** Another form of the same month, shown beside the draft. */
export interface FormBeside {
  title: string;
  codes: Record<string, number>;
}

export const formsBeside = ({ filed, proposal }: Draft): FormBeside[] =>
  [
    { title: 'Presentado', codes: filed?.codes ?? {} },
    { title: 'Propuesta SII', codes: proposal?.codes ?? {} },
  ].filter(({ codes }) => Object.keys(codes).length > 0);

/** Null without both registers of the month, when a total would say nothing. */
export const knownToPay = ({ missing, toPay }: Pick<Draft, 'missing' | 'toPay'>): number | null =>
  missing.some(({ input }) => input === 'sales' || input === 'purchases') ? null : toPay;

export function whoTyped({ typed }: DraftBox): string | null {
  if (!typed) return null;
  return typed.by && typed.at ? `Lo escribió ${typed.by} el ${formatInstant(typed.at)}.` : 'Escrito a mano.';
}

/** What a difference, or all of them together, would do. Null where it moves no money. */
export function effectOf({ unpaid, carriedInExcess }: Pick<DraftDifference, 'unpaid' | 'carriedInExcess'>) {
  const effects = [
    unpaid > 0 && `deja sin pagar ${formatPesos(unpaid)}`,
    unpaid < 0 && `paga ${formatPesos(-unpaid)} de más`,
    carriedInExcess > 0 && `arrastra ${formatPesos(carriedInExcess)} de remanente sin respaldo`,
    carriedInExcess < 0 && `pierde ${formatPesos(-carriedInExcess)} de remanente`,
  ].filter(Boolean);
  return effects.length > 0 ? effects.join(' y ') : null;
}

export const costOf = ({ cost }: DraftComparison): string | null =>
  cost &&
  `Corregirlo el ${formatDate(cost.on)} costaría ${formatPesos(cost.voluntary.total)} con recargos, o ${formatPesos(cost.audit.total)} si lo detecta el SII.`;

/** Whether the filed return matches, and what changed since. The first sentence is the verdict. */
export function filedVerdict({ filed, asOf, dueOn }: Draft): string[] {
  if (!filed) return [];
  const { filedOn, doubt, matches, earlier, laterDocuments } = filed;
  const subject = `El F29 presentado${filedOn ? ` el ${formatDate(filedOn)}` : ''}`;
  if (doubt) return [`${subject} no se puede comparar con el borrador: ${doubt.replace(/\.$/, '')}.`];
  const effect = effectOf(filed);
  if (matches === null) return [`${subject} no se puede confirmar mientras el borrador esté incompleto.`];
  const since = earlier && `del ${formatInstant(earlier.at)}`;
  return [
    matches
      ? `${subject} coincide con el borrador.`
      : `${subject} no coincide con el borrador${effect ? `: ${effect}` : ''}.`,
    earlier?.beforeFiling && earlier.matches !== matches
      ? `${earlier.matches ? 'Sí coincide' : 'No coincide'} con el borrador ${since}.`
      : null,
    earlier &&
      `Los registros del mes ${earlier.registersChanged ? 'cambiaron' : 'no han cambiado'} desde el borrador ${since}.`,
    laterDocuments > 0
      ? `${formatCount(laterDocuments, 'documento del mes llegó', 'documentos del mes llegaron')} al SII después de presentarlo.`
      : null,
    filed.cost && asOf <= dueOn ? `Hasta el ${formatDate(dueOn)} se rectifica sin recargos.` : null,
    costOf(filed),
  ].filter((sentence) => sentence !== null);
}
