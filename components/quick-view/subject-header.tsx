import { faCalendarDay, faFileExcel, faFilePdf, faPlay, faTrashCan } from '@fortawesome/free-solid-svg-icons';
import { useState } from 'react';
import { useNavigate } from 'react-router';
import { SampleBadge } from '@/components/common/badges';
import { ExportButton } from '@/components/common/export-button';
import { Form } from '@/components/common/form';
import DeleteSubjectsDialog from '@/components/portfolio/delete-subjects-dialog';
import { Button } from '@/components/ui/button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { InputField } from '@/components/ui/field';
import { Menu } from '@/components/ui/menu';
import { call } from '@/lib/client/api';
import { useIntake } from '@/lib/client/intake/intake-store';
import { PATHS } from '@/lib/client/paths';
import { useExport } from '@/lib/client/queries/exports';
import { today } from '@/lib/client/server-clock';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { isCalendarDate } from '@/lib/domain/calendar-date';
import { formatRut } from '@/lib/domain/rut';
import { SEGMENT_LABELS } from '@/lib/domain/taxpayer-profile';
import { BackLink } from './subject-page';

function CutOffDialog({ onChoose, onClose }: { onChoose(asOf: string): void; onClose(): void }) {
  const [error, setError] = useState<string | null>(null);
  return (
    <Dialog
      title="Calcular a otra fecha"
      description="Los reajustes, intereses y multas corren hasta la fecha de corte. Es una simulación con los datos guardados: no cambia la cartera."
      onClose={onClose}
    >
      <Form
        onSubmit={(field) => {
          if (!isCalendarDate(field('asOf'))) return setError('Elige una fecha.');
          onChoose(field('asOf'));
          onClose();
        }}
      >
        <InputField label="Fecha de corte" error={error} name="asOf" type="date" defaultValue={today()} />
        <DialogFooter>
          <Button type="submit">Calcular</Button>
        </DialogFooter>
      </Form>
    </Dialog>
  );
}

interface SubjectHeaderProps {
  subject: RiskSubject;
  assessedId: string | undefined;
  evaluating: boolean;
  /** With a date, a what-if. */
  onEvaluate(asOf?: string): void;
}

export function SubjectHeader({ subject, assessedId, evaluating, onEvaluate }: SubjectHeaderProps) {
  const navigate = useNavigate();
  const [dialog, setDialog] = useState<'cut-off' | 'delete' | null>(null);

  const forClient = useExport((id: string) => call('exportForClient', { params: { id } }));
  const findings = useExport((id: string) => call('exportFindings', { params: { id } }));
  const uploading = useIntake(subject.id).toSend > 0;
  const rut = formatRut(subject.rut);
  const facts = [subject.name !== rut && rut, subject.segment && SEGMENT_LABELS[subject.segment], subject.activityType];
  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-1.5">
      <title>{`${subject.name} · Sereno`}</title>
      <BackLink otherwise={PATHS.portfolio} iconOnly />
      <div className="min-w-0 flex-1 max-sm:order-last max-sm:basis-full">
        <h1 className="line-clamp-2 text-lg leading-snug font-semibold tracking-tight wrap-anywhere sm:text-2xl">
          {subject.name}
        </h1>
        <p className="caption flex items-center gap-2 sm:text-[13px]">
          <SampleBadge sample={subject.sample} />
          <span className="truncate">{facts.filter(Boolean).join(' · ')}</span>
        </p>
      </div>
      <div className="ml-auto flex gap-1.5">
        <Button icon={faPlay} size="sm" busy={evaluating} disabled={uploading} onClick={() => onEvaluate()}>
          Evaluar
        </Button>
        <ExportButton
          format="pdf"
          disabled={!assessedId || evaluating}
          download={() => call('exportRun', { params: { id: assessedId ?? '' } })}
        >
          Exportar PDF
        </ExportButton>
        <Menu
          size="icon-sm"
          busy={findings.isPending || forClient.isPending}
          items={[
            {
              label: 'PDF para el cliente',
              icon: faFilePdf,
              disabled: !subject.assessment || evaluating,
              // A client is told of today, whatever date is being tried on screen.
              onSelect: () => subject.assessment && forClient.mutate(subject.assessment.pipelineId),
            },
            {
              label: 'Hallazgos y evidencia en Excel',
              icon: faFileExcel,
              disabled: !assessedId,
              onSelect: () => assessedId && findings.mutate(assessedId),
            },
            {
              label: 'Calcular a otra fecha',
              icon: faCalendarDay,
              disabled: evaluating,
              onSelect: () => setDialog('cut-off'),
            },
            { label: 'Eliminar contribuyente', icon: faTrashCan, onSelect: () => setDialog('delete') },
          ]}
        />
      </div>
      {dialog === 'cut-off' && <CutOffDialog onChoose={onEvaluate} onClose={() => setDialog(null)} />}
      {dialog === 'delete' && (
        <DeleteSubjectsDialog
          subjects={[subject]}
          onClose={() => setDialog(null)}
          onDeleted={() => navigate(PATHS.portfolio, { replace: true })}
        />
      )}
    </div>
  );
}
