import { useMemo } from 'react';
import { Alert } from '@/components/ui/alert';
import { Collapsible } from '@/components/ui/collapsible';
import { Progress } from '@/components/ui/progress';
import { sortResults } from '@/lib/client/intake/intake-results';
import { clearIntake, type Intake, resend, useIntake } from '@/lib/client/intake/intake-store';
import { openDialog } from '@/lib/client/stores/dialogs';
import { formatCount, formatInteger } from '@/lib/domain/pesos';
import { FileQuestions } from './file-questions';
import { FileResults } from './file-results';
import { TeachLayout } from './teach-layout';
import { UnknownSubjects } from './unknown-subjects';

function Sending({ sent, toSend, unpacking }: Intake) {
  return (
    <div className="grid gap-1.5">
      <p className="figure text-[13px]">
        {unpacking
          ? `Leyendo el ZIP: ${formatInteger(unpacking.done)} de ${formatInteger(unpacking.total)}`
          : `Subiendo ${formatInteger(Math.min(sent + 1, toSend))} de ${formatInteger(toSend)}…`}
      </p>
      <Progress
        label="Avance de la carga"
        value={sent + (unpacking?.total ? unpacking.done / unpacking.total : 0)}
        max={toSend}
      />
    </div>
  );
}

/** What became of each file of a drop, with what still needs the analyst first. */
export function IntakeReport({ subjectId, detailed }: { subjectId: string | null; detailed?: boolean }) {
  const intake = useIntake(subjectId);
  const results = useMemo(() => sortResults(intake.uploads), [intake.uploads]);
  if (intake.toSend > 0) return <Sending {...intake} />;
  if (results.all.length === 0) return null;

  const { stored, replaced, unchanged, declined, refused, unsent, strangers, questions, lists, withRemarks } = results;
  // Its own question tells of a layout to teach.
  const rejected = refused.filter(({ result }) => !result.teachable);
  const counts: [number, string, string][] = [
    [stored.length, 'archivo guardado', 'archivos guardados'],
    [replaced.length, 'reemplazó al anterior', 'reemplazaron a los anteriores'],
    [unchanged.length, 'sin cambios', 'sin cambios'],
    [withRemarks.length, 'con observaciones', 'con observaciones'],
    [declined.length, 'descartado', 'descartados'],
    [lists.length, 'lista', 'listas'],
    [strangers.length + questions.length + unsent.length, 'por resolver', 'por resolver'],
    [refused.length, 'rechazado', 'rechazados'],
  ];
  const troubled = [
    ...new Set([...rejected, ...withRemarks, ...replaced, ...(detailed ? [...stored, ...unchanged] : [])]),
  ];
  return (
    <div className="grid grid-cols-1 gap-3">
      <div className="flex items-baseline justify-between gap-3 text-[13px]">
        <p role="status" className="font-medium">
          {counts
            .filter(([count]) => count > 0)
            .map((count) => formatCount(...count))
            .join(' · ')}
        </p>
        <button type="button" className="link shrink-0" onClick={() => clearIntake(subjectId)}>
          Limpiar
        </button>
      </div>
      {unsent.length > 0 && (
        <Alert variant="destructive" button={{ label: 'Reintentar', onClick: () => resend(subjectId, unsent) }}>
          {formatCount(unsent.length, 'archivo quedó', 'archivos quedaron')} sin subir. {unsent[0]?.result.message}
        </Alert>
      )}
      {strangers.length > 0 && <UnknownSubjects subjectId={subjectId} files={strangers} />}
      {questions.length > 0 && <FileQuestions subjectId={subjectId} files={questions} all={results.all} />}
      {results.teachable.length > 0 && <TeachLayout subjectId={subjectId} files={results.teachable} />}
      {lists.map(({ key, result: { fileName, ruts = [], problems, notes } }) => (
        <Alert
          key={key}
          button={{
            label: 'Revisar la lista',
            onClick: () => openDialog({ name: 'screening', listed: { ruts, problems, notes } }),
          }}
        >
          «{fileName}» es una lista de {formatInteger(ruts.length)} RUT.
        </Alert>
      ))}
      {troubled.length > 0 && <FileResults files={troubled} />}
      {results.all.length > troubled.length && (
        <Collapsible summary="Resultado de cada archivo" className="-my-1">
          <FileResults files={results.all} />
        </Collapsible>
      )}
    </div>
  );
}
