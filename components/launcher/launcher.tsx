import { faMagnifyingGlass, faRightToBracket, faTableColumns, faUsers } from '@fortawesome/free-solid-svg-icons';
import { type KeyboardEvent, useEffect, useState } from 'react';
import { EmptyState } from '@/components/common/empty-state';
import { Loaded, OfflineAlert } from '@/components/common/loaded';
import { Wordmark } from '@/components/common/wordmark';
import { type RowActions, RutRow } from '@/components/page-ruts/rut-row';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { Icon } from '@/components/ui/icon';
import { Input } from '@/components/ui/input';
import { Skeleton } from '@/components/ui/skeleton';
import { serverMessage } from '@/lib/client/api-error';
import type { ExtensionHost } from '@/lib/client/host';
import { PATHS } from '@/lib/client/paths';
import { useStartPipeline } from '@/lib/client/queries/pipelines';
import { useConnection } from '@/lib/client/stores/connection';
import { useSession } from '@/lib/client/stores/session';
import type { Intent } from '@/lib/contracts/shell';
import { formatInteger } from '@/lib/domain/pesos';
import { useLauncherSections } from './use-launcher-sections';

interface LaunchProps {
  extension: ExtensionHost;
  openPanel(intent?: Intent): void;
}

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

/** The arrows move between the search box and each row's action. */
function moveFocus(event: KeyboardEvent<HTMLElement>) {
  const step = STEPS[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('input, [data-row-action]:enabled')];
  const current = stops.findIndex((stop) => (stop.closest('li') ?? stop).contains(document.activeElement));
  stops.at((current + step) % stops.length)?.focus();
}

function LaunchList({ extension, openPanel }: LaunchProps) {
  const [text, setText] = useState('');
  const [entered, setEntered] = useState(false);
  const [isTyping, setTyping] = useState(true);
  const online = useConnection((state) => state.online);
  const { sections, isCurrent, failed } = useLauncherSections(extension, text.trim());
  const start = useStartPipeline();
  const first = sections[0]?.entries[0];

  const actions: RowActions = {
    open: (subjectId) => openPanel({ type: 'open-path', path: PATHS.quickView(subjectId) }),
    add: ({ rut, name }) => openPanel({ type: 'open-rut', rut, name }),
    evaluate: (riskSubjectId) => start.mutate({ riskSubjectId }),
  };

  // Enter may come before the results do, and then it waits for them.
  useEffect(() => {
    if (!entered || !(isCurrent || failed)) return;
    setEntered(false);
    if (!isCurrent || !first) return;
    if (first.subject) actions.evaluate(first.subject.id);
    else actions.add(first);
  });

  return (
    <form
      className="flex min-h-0 flex-col"
      onKeyDown={moveFocus}
      onSubmit={(event) => {
        event.preventDefault();
        setEntered(true);
      }}
    >
      <div className="relative mx-3 mb-2">
        <Icon icon={faMagnifyingGlass} className="absolute top-3 left-2.5 size-3 text-muted-foreground" />
        <Input
          autoFocus
          type="search"
          maxLength={200}
          aria-label="Buscar contribuyente"
          placeholder="Buscar por nombre o RUT"
          className="pl-8"
          value={text}
          onFocus={() => setTyping(true)}
          onBlur={() => setTyping(false)}
          onChange={(event) => {
            setText(event.target.value);
            setEntered(false);
          }}
        />
      </div>
      <div className="grid gap-2 px-3 pb-2 empty:hidden">
        {!online && <OfflineAlert />}
        {online && failed && <Loaded resource={failed} what="tus contribuyentes" />}
        {start.isError && <Alert variant="destructive">{serverMessage(start.error)}</Alert>}
      </div>
      <div className="min-h-0 overflow-y-auto">
        {sections.map(({ title, entries, total = 0 }) => (
          <section key={title} aria-label={title} className="pb-1">
            <h2 className="caption flex justify-between px-3 py-1 font-medium">
              {title}
              {total > entries.length && (
                <span className="figure font-normal">
                  {entries.length} de {formatInteger(total)}
                </span>
              )}
            </h2>
            <ul>
              {entries.map((entry) => (
                <RutRow
                  key={entry.subject?.id ?? entry.rut}
                  entry={entry}
                  actions={actions}
                  isDefault={isTyping && entry === first}
                />
              ))}
            </ul>
          </section>
        ))}
        {!first && !isCurrent && !failed && <Skeleton className="m-3" />}
        {!first && isCurrent && (
          <EmptyState
            icon={text ? faMagnifyingGlass : faUsers}
            title={text ? 'Sin resultados' : 'Tu cartera está vacía'}
          >
            Escribe un RUT completo para agregarlo.
          </EmptyState>
        )}
      </div>
      {first && (
        <p className="caption flex items-center gap-1.5 border-t px-3 py-2">
          <kbd className="rounded border bg-muted px-1 font-sans">Enter</kbd>
          <span className="mr-2">{first.subject === null ? 'agrega' : 'evalúa'}</span>
          <kbd className="rounded border bg-muted px-1 font-sans">↑ ↓</kbd> eligen
        </p>
      )}
    </form>
  );
}

/** The toolbar's popup. */
export function Launcher({ extension, openPanel }: LaunchProps) {
  const { user, phase } = useSession();
  const signIn = <Button onClick={() => openPanel()}>Iniciar sesión</Button>;
  return (
    <main className="flex max-h-[500px] w-[380px] flex-col bg-card">
      <header className="flex items-center justify-between p-3">
        <h1 className="sr-only">Lanzador de Sereno</h1>
        <Wordmark />
        <Button variant="outline" size="sm" icon={faTableColumns} onClick={() => openPanel()}>
          Abrir el panel
        </Button>
      </header>
      {user && <LaunchList key={user.id} extension={extension} openPanel={openPanel} />}
      {!user && phase === 'hydrating' && <Skeleton className="m-3" />}
      {!user && phase === 'ready' && (
        <EmptyState icon={faRightToBracket} title="Aún no has ingresado" action={signIn}>
          Ingresa en el panel para buscar y evaluar a tus contribuyentes desde aquí.
        </EmptyState>
      )}
    </main>
  );
}
