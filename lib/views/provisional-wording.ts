import type { Exposure } from '../contracts/assessment.ts';
import { TABLE_LABELS } from '../domain/assessment-labels.ts';
import { formatPesos } from '../domain/pesos.ts';

/** Only the interest rate is lacking, which happens twice a year and moves little. */
export const isBarelyProvisional = ({ provisionalTables }: Exposure): boolean =>
  provisionalTables.join() === 'interest';

/** Why the figures are provisional, if they are. */
export function describeProvisional(exposure: Exposure): string | null {
  const { provisional, provisionalTables, perInterestPoint: point } = exposure;
  if (!provisional) return null;
  if (isBarelyProvisional(exposure) && point) {
    const moves = [
      point.determined > 0 && `unos ${formatPesos(point.determined)} la exposición determinada`,
      point.contingent > 0 && `unos ${formatPesos(point.contingent)} la exposición contingente`,
    ].filter(Boolean);
    const stake =
      moves.length > 0
        ? `cada punto de diferencia movería en ${moves.join(' y en ')}`
        : 'la diferencia no llegaría a un peso';
    return `Cifras provisionales solo en los intereses: falta la tasa de interés penal del semestre, y se usó la anterior. Es poco lo que puede cambiar: ${stake}.`;
  }
  const tables = provisionalTables.map((table) => TABLE_LABELS[table]).join(', ');
  return `Cifras provisionales: faltan valores de ${tables || 'una tabla de parámetros'}, y se usó el último conocido.`;
}
