import { faCalendarCheck, faFileExcel, faMagnifyingGlass } from '@fortawesome/free-solid-svg-icons';
import { useState } from 'react';
import { useSearchParams } from 'react-router';
import { EmptyState } from '@/components/common/empty-state';
import { Loaded } from '@/components/common/loaded';
import { PageHeader } from '@/components/common/page-header';
import { OwnerFilter } from '@/components/owners/owner-filter';
import { LoadSamplesButton } from '@/components/samples/load-samples-button';
import { SampleNotice } from '@/components/samples/sample-notice';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Input, NativeSelect, NativeSelectOptions } from '@/components/ui/input';
import { ToggleGroup } from '@/components/ui/toggle-group';
import { useClosing, useExportClosing } from '@/lib/client/queries/closing';
import { changeFilters, useOwnerFilter } from '@/lib/client/stores/portfolio-view';
import { useSession } from '@/lib/client/stores/session';
import type { ClosingBoard, ClosingClient } from '@/lib/contracts/closing';
import { periodOf } from '@/lib/domain/calendar-date';
import { CLOSING_STEPS, isFiled } from '@/lib/domain/closing-steps';
import { addMonths, formatPeriod, isPeriod, periodRange } from '@/lib/domain/period';
import { formatInteger } from '@/lib/domain/pesos';
import { searchKey } from '@/lib/domain/search-key';
import { ClosingSelection } from './closing-selection';
import { ClosingTable } from './closing-table';
import { MonthDialog } from './month-dialog';
import { StepCounts } from './step-counts';

const MONTHS_OFFERED = 36;

/** The month, the step and the portfolio live in the address, so that Back returns from a draft to the same view. */
function useParam(name: string): [string | null, (value?: string) => void] {
  const [params, setParams] = useSearchParams();
  const others = [...params].filter(([key]) => key !== name);
  return [params.get(name), (value) => setParams(value ? [...others, [name, value]] : others, { replace: true })];
}

function monthsUpTo({ today, period }: ClosingBoard): Record<string, string> {
  const last = addMonths(periodOf(today), -1);
  const months = [...periodRange(addMonths(last, 1 - MONTHS_OFFERED), last), period].sort().reverse();
  return Object.fromEntries(months.map((month) => [month, formatPeriod(month)]));
}

function Board({ board }: { board: ClosingBoard }) {
  const { period, members } = board;
  const userId = useSession((state) => state.user?.id);
  const owner = useOwnerFilter();
  const [askedStep, setStep] = useParam('paso');
  const [search, setSearch] = useState('');
  const [selected, setSelected] = useState<ReadonlySet<string>>(new Set());
  const [openId, setOpenId] = useState<string | null>(null);
  const exporting = useExportClosing();

  const step = CLOSING_STEPS.find((each) => each === askedStep);
  const words = searchKey(search).split(' ');
  const matches = ({ name, rut, ownerId }: ClosingClient) => {
    const text = searchKey(`${name} ${rut} ${members.find(({ id }) => id === ownerId)?.name ?? ''}`);
    return (!owner || ownerId === (owner === 'me' ? userId : null)) && words.every((word) => text.includes(word));
  };
  const counted = board.clients.filter(matches);
  const shown = counted.filter((client) => !step || client.step === step);
  // An action never reaches a client that a filter hides.
  const chosen = shown.filter(({ riskSubjectId }) => selected.has(riskSubjectId));
  const open = board.clients.find(({ riskSubjectId }) => riskSubjectId === openId);
  const riskSubjectIds = (chosen.length > 0 ? chosen : shown).map(({ riskSubjectId }) => riskSubjectId);

  function showAll() {
    setSearch('');
    setStep();
    changeFilters({ owner: '' });
  }

  return (
    <>
      <StepCounts clients={counted} chosen={step} onChoose={setStep} />
      <Card>
        <div className="flex flex-wrap items-center gap-2 border-b p-3 sm:px-4">
          <Input
            type="search"
            aria-label="Buscar en el cierre"
            placeholder="Nombre, RUT o responsable"
            value={search}
            onChange={({ target }) => setSearch(target.value)}
            className="sm:max-w-xs"
          />
          <OwnerFilter />
          <Button
            variant="outline"
            size="sm"
            icon={faFileExcel}
            className="ml-auto"
            busy={exporting.isPending}
            disabled={shown.length === 0}
            onClick={() => exporting.mutate({ period, riskSubjectIds })}
          >
            Excel
          </Button>
        </div>
        {shown.length > 0 ? (
          <ClosingTable board={board} clients={shown} selected={selected} onSelect={setSelected} onOpen={setOpenId} />
        ) : (
          <EmptyState
            icon={faMagnifyingGlass}
            title="Nadie coincide con estos filtros"
            action={
              <Button variant="outline" onClick={showAll}>
                Ver todo el mes
              </Button>
            }
          />
        )}
      </Card>
      {chosen.length > 0 && <ClosingSelection clients={chosen} onClear={() => setSelected(new Set())} />}
      {open && <MonthDialog client={open} period={period} onClose={() => setOpenId(null)} />}
    </>
  );
}

export default function ClosingScreen() {
  const [month, setMonth] = useParam('mes');
  const [sample, setSample] = useParam('ejemplo');
  const closing = useClosing({ period: month && isPeriod(month) ? month : null, sample: sample && 'true' });
  const board = closing.data;
  const filed = board?.clients.filter(({ step }) => isFiled(step)).length ?? 0;
  return (
    <>
      <PageHeader
        title="Cierre"
        note={board?.clients[0] && `${formatInteger(filed)} de ${formatInteger(board.clients.length)} presentados`}
      >
        {board && (
          <div className="flex flex-wrap items-center gap-2">
            {board.hasBoth && (
              <ToggleGroup
                label="Cartera"
                hideLabel
                options={{ real: 'Clientes reales', sample: 'Ejemplo' }}
                pressed={[board.sample ? 'sample' : 'real']}
                onPress={(choice) => setSample(choice === 'sample' ? '1' : undefined)}
              />
            )}
            <NativeSelect
              aria-label="Mes"
              value={board.period}
              onChange={({ target }) => setMonth(target.value)}
              className="w-auto"
            >
              <NativeSelectOptions labels={monthsUpTo(board)} />
            </NativeSelect>
          </div>
        )}
      </PageHeader>
      {board?.sample && <SampleNotice>Cartera de ejemplo: todo aquí es inventado.</SampleNotice>}
      <Loaded resource={closing} what="el cierre">
        {(loaded) =>
          loaded.clients.length > 0 ? (
            <Board key={`${loaded.period} ${loaded.sample}`} board={loaded} />
          ) : (
            <Card>
              <EmptyState icon={faCalendarCheck} title="No hay clientes en este mes" action={<LoadSamplesButton />}>
                Aquí verás en qué va el F29 de cada cliente, desde sus registros hasta el pago.
              </EmptyState>
            </Card>
          )
        }
      </Loaded>
    </>
  );
}
