import { useState } from 'react';
import { useSearchParams } from 'react-router';
import { Debts } from '@/components/assessment/debts';
import { Blocks } from '@/components/common/blocks';
import { FigureRow, Stat } from '@/components/common/figures';
import { Form } from '@/components/common/form';
import { Pesos } from '@/components/common/pesos';
import { Section } from '@/components/common/section';
import { Button } from '@/components/ui/button';
import { InputField } from '@/components/ui/field';
import { today } from '@/lib/client/server-clock';
import { formatExactly, readTypedNumber } from '@/lib/client/typed-number';
import type { CorrectionPlan, PlanQuery } from '@/lib/contracts/correction-plan';
import { formatDate, isCalendarDate } from '@/lib/domain/calendar-date';
import { formatPesos } from '@/lib/domain/pesos';
import { CHARGE_LABELS } from '@/lib/views/figures';
import { warning } from '@/lib/views/model';
import {
  type CostOption,
  costCaveats,
  costOptions,
  describeAdded,
  knownTotal,
  reliefTerms,
} from '@/lib/views/plan-reading';

const NAMES: Record<keyof PlanQuery, string> = {
  paidOn: 'pago',
  picked: 'incluye',
  waivedInterest: 'intereses',
  waivedFines: 'multas',
};

const isPaymentDate = (date: string): boolean => isCalendarDate(date) && date >= today() && date < '2100';

const isPercentage = (value: number | null): value is number => value !== null && value >= 0 && value <= 100;

/** They live in the address, to survive a reload and to be sent to a colleague. A date that has passed becomes today. */
export function usePlanChoices(): [PlanQuery, (changes: Partial<PlanQuery>) => void] {
  const [params, setParams] = useSearchParams();
  const given = (name: keyof PlanQuery) => params.get(NAMES[name]) ?? '';
  const percentage = (name: keyof PlanQuery) => (isPercentage(Number(given(name))) ? Number(given(name)) : 0);
  const choices = {
    paidOn: isPaymentDate(given('paidOn')) ? given('paidOn') : undefined,
    picked: given('picked'),
    waivedInterest: percentage('waivedInterest'),
    waivedFines: percentage('waivedFines'),
  };
  function choose(changes: Partial<PlanQuery>) {
    const chosen = Object.entries({ ...choices, ...changes }).filter(([, value]) => value);
    setParams(
      chosen.map(([name, value]): [string, string] => [NAMES[name as keyof PlanQuery], String(value)]),
      { replace: true },
    );
  }
  return [choices, choose];
}

interface PlanCostProps {
  plan: CorrectionPlan;
  busy: boolean;
  onChoose(changes: Partial<PlanQuery>): void;
}

const WAIVERS = [
  ['interest', 'Intereses condonados'],
  ['fines', 'Multas condonadas'],
] as const;

function Assumptions({ plan, busy, onChoose }: PlanCostProps) {
  const [errors, setErrors] = useState<Record<string, string | null>>({});
  function submit(field: (name: string) => string) {
    const [interest = null, fines = null] = WAIVERS.map(([name]) => readTypedNumber(field(name) || '0'));
    const outOfRange = (value: number | null) => (isPercentage(value) ? null : 'Escribe un porcentaje de 0 a 100.');
    const paidOn = field('paidOn');
    setErrors({
      paidOn: isPaymentDate(paidOn) ? null : 'Elige hoy o una fecha futura.',
      interest: outOfRange(interest),
      fines: outOfRange(fines),
    });
    if (isPaymentDate(paidOn) && isPercentage(interest) && isPercentage(fines))
      onChoose({ paidOn, waivedInterest: interest, waivedFines: fines });
  }
  return (
    <Form className="grid-cols-2 gap-x-3 gap-y-2 border-t pt-3" onSubmit={submit}>
      <InputField
        label="Fecha de pago"
        error={errors.paidOn}
        className="col-span-2"
        name="paidOn"
        type="date"
        min={plan.asOf}
        defaultValue={plan.paidOn}
      />
      {WAIVERS.map(([name, label]) => (
        <InputField
          key={name}
          label={label}
          error={errors[name]}
          className="content-between"
          name={name}
          inputMode="decimal"
          defaultValue={formatExactly(plan.waiver[name])}
        />
      ))}
      <p className="caption col-span-2">La condonación, en porcentaje, es un supuesto tuyo.</p>
      <Button type="submit" variant="secondary" size="sm" busy={busy} className="col-span-2">
        Recalcular
      </Button>
    </Form>
  );
}

const Options = ({ options }: { options: CostOption[] }) => (
  <dl>
    {options.map(({ title, note, total }) => (
      <FigureRow key={title} label={<span className="text-foreground">{title}</span>} note={note}>
        <Pesos value={total} />
      </FigureRow>
    ))}
  </dl>
);

export function PlanCost(props: PlanCostProps) {
  const { plan } = props;
  const { voluntary } = plan.cost;
  const relief = reliefTerms(plan);
  const parts = CHARGE_LABELS.filter(([part]) => voluntary[part] > 0).map(
    ([part, title]) => `${title}\u00a0${formatPesos(voluntary[part])}`,
  );
  return (
    <>
      <Section title="Cuánto cuesta">
        <dl>
          <Stat label={`Pagando el ${formatDate(plan.paidOn)}`} note={parts.join(' · ')}>
            <Pesos value={knownTotal(plan)} className="text-xl" />
          </Stat>
        </dl>
        <p className="caption empty:hidden">{describeAdded(plan)}</p>
        <Blocks blocks={costCaveats(plan).map(warning)} />
        {voluntary.total > 0 && <Options options={costOptions(plan)} />}
        <Debts debts={plan.debts} />
        {plan.debts.length > 0 && <Assumptions {...props} />}
      </Section>
      {relief && (
        <Section title="Con la rebaja máxima de la Ley 21.850" description={relief.caveat}>
          <Options options={relief.options} />
        </Section>
      )}
    </>
  );
}
