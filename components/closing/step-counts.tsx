import type { ClosingClient } from '@/lib/contracts/closing';
import { CLOSING_STEPS, type ClosingStep, STEP_LABELS } from '@/lib/domain/closing-steps';
import { formatInteger } from '@/lib/domain/pesos';

interface StepCountsProps {
  clients: ClosingClient[];
  chosen: ClosingStep | undefined;
  onChoose(step: ClosingStep | undefined): void;
}

export function StepCounts({ clients, chosen, onChoose }: StepCountsProps) {
  return (
    <fieldset className="grid min-w-0 grid-cols-4 gap-1.5 md:grid-cols-8 md:gap-2">
      <legend className="sr-only">Clientes en cada paso</legend>
      {[undefined, ...CLOSING_STEPS].map((step) => {
        const count = clients.filter((client) => !step || client.step === step).length;
        return (
          <button
            key={step ?? 'all'}
            type="button"
            aria-pressed={step === chosen}
            onClick={() => onChoose(step === chosen ? undefined : step)}
            className="grid content-start rounded-lg border bg-card px-1.5 py-1.5 text-left hover:border-primary/50 aria-pressed:border-primary aria-pressed:bg-accent sm:px-3 sm:py-2"
          >
            <span className={`figure text-lg font-semibold sm:text-xl ${count ? '' : 'text-muted-foreground'}`}>
              {formatInteger(count)}
            </span>{' '}
            <span className="text-[11px] leading-tight sm:text-xs">{step ? STEP_LABELS[step] : 'Todos'}</span>
          </button>
        );
      })}
    </fieldset>
  );
}
