import type { Assessment } from '@/lib/contracts/assessment';
import { ivaExposure } from '@/lib/contracts/known-exposure';
import { returnsAlone } from '@/lib/views/returns-wording';
import { Declared } from './declared';
import { RegisterAgainstF29 } from './register-against-f29';
import { Replay } from './replay';

export function MonthsTab({ assessment }: { assessment: Assessment }) {
  const alone = returnsAlone(assessment);
  if (alone)
    return (
      <>
        <Declared summary={alone} alone />
        {ivaExposure(assessment.exposure, 'determined') > 0 && <Replay assessment={assessment} />}
      </>
    );
  return (
    <>
      <div className="grid grid-cols-1 items-start gap-3 sm:gap-4 md:grid-cols-2">
        <RegisterAgainstF29
          title="Débito fiscal"
          months={assessment.months.map((month) => ({
            ...month,
            registered: month.registeredDebit,
            declared: month.declaredDebit,
          }))}
        />
        <RegisterAgainstF29
          title="Crédito fiscal"
          months={assessment.months.map((month) => ({
            ...month,
            registered: month.registeredCredit,
            declared: month.declaredCredit,
          }))}
        />
      </div>
      <Replay assessment={assessment} />
      {assessment.returns && <Declared summary={assessment.returns} alone={false} />}
    </>
  );
}
