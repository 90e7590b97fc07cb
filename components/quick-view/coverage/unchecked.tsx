import { FigureRow } from '@/components/common/figures';
import { Pesos } from '@/components/common/pesos';
import { Section } from '@/components/common/section';
import type { UncheckedAmount } from '@/lib/contracts/assessment';
import { formatPeriodRuns, formatPeriodShort } from '@/lib/domain/period';

export function Unchecked({ amounts }: { amounts: UncheckedAmount[] }) {
  if (amounts.length === 0) return null;
  return (
    <Section
      title="Declarado y sin revisar"
      description="Ningún registro cargado respalda estos montos de sus F29. Pueden estar bien: no lo sabemos."
    >
      <dl>
        {amounts.map(({ code, label, amount, periods }) => (
          <FigureRow
            key={code}
            label={<span className="text-foreground">{`${label} (código ${code})`}</span>}
            note={formatPeriodRuns(periods, formatPeriodShort)}
          >
            <Pesos value={amount} />
          </FigureRow>
        ))}
      </dl>
    </Section>
  );
}
