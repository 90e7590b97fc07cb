import { formatInteger } from '@/lib/domain/pesos';

export interface Covered {
  periodsReconciled: number;
  periodsInRange: number;
}

export const describeCoverage = ({ periodsReconciled, periodsInRange }: Covered): string =>
  `${formatInteger(periodsReconciled)} de ${formatInteger(periodsInRange)} ${periodsInRange === 1 ? 'mes comparado' : 'meses comparados'}`;

/** Stands beside every level. */
export function Coverage({ of }: { of: Covered }) {
  return (
    <span title={describeCoverage(of)} className="caption figure">
      {of.periodsReconciled}/{of.periodsInRange} meses
    </span>
  );
}
