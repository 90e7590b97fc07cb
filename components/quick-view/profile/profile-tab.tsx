import { faPen } from '@fortawesome/free-solid-svg-icons';
import { useState } from 'react';
import { FigureRow, Unknown } from '@/components/common/figures';
import { Section } from '@/components/common/section';
import { AssignmentForm } from '@/components/owners/assignment-form';
import { Button } from '@/components/ui/button';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { formatDate } from '@/lib/domain/calendar-date';
import { formatRut, isCompanyRut } from '@/lib/domain/rut';
import { santiagoDate } from '@/lib/domain/santiago-time';
import { REGIME_LABELS, SEGMENT_LABELS, SUBJECT_TYPE_LABELS, TAX_CATEGORY_LABELS } from '@/lib/domain/taxpayer-profile';
import { Credentials } from './credentials';
import { ProfileForm } from './profile-form';

const factsOf = (subject: RiskSubject): Record<string, string | null> => ({
  RUT: formatRut(subject.rut),
  Tipo: subject.riskSubjectType && SUBJECT_TYPE_LABELS[subject.riskSubjectType],
  Segmento: subject.segment && SEGMENT_LABELS[subject.segment],
  Actividad: subject.activityType,
  'Oficina del SII': subject.primaryOffice,
  'Inicio de actividades': subject.startOfActivities && formatDate(subject.startOfActivities),
  ...(subject.endOfActivities && { 'Término de giro': formatDate(subject.endOfActivities) }),
  'Vencimiento del F29': subject.day20 === null ? 'Día 20, sin confirmar' : subject.day20 ? 'Día 20' : 'Día 12',
  'Régimen tributario': subject.regime && REGIME_LABELS[subject.regime],
  PPM: subject.paysNoPpm === null ? 'Paga, sin confirmar' : subject.paysNoPpm ? 'No paga' : 'Paga',
  ...(!isCompanyRut(subject.rut) && { Categoría: subject.category && TAX_CATEGORY_LABELS[subject.category] }),
  'Boletas de venta': subject.issuesNoReceipts === null ? null : subject.issuesNoReceipts ? 'No emite' : 'Emite',
  'En la cartera desde': formatDate(santiagoDate(subject.createdAt)),
});

export function ProfileTab({ subject }: { subject: RiskSubject }) {
  const [editing, setEditing] = useState(false);
  return (
    <div className="grid grid-cols-1 items-start gap-3 sm:gap-4 md:grid-cols-2">
      <Section
        title="Perfil"
        action={
          <Button
            variant="ghost"
            size="sm"
            icon={editing ? undefined : faPen}
            className="-my-1.5"
            onClick={() => setEditing(!editing)}
          >
            {editing ? 'Cancelar' : 'Editar'}
          </Button>
        }
      >
        {editing ? (
          <ProfileForm subject={subject} onSaved={() => setEditing(false)} />
        ) : (
          <dl>
            {Object.entries(factsOf(subject)).map(([label, value]) => (
              <FigureRow key={label} label={<span className="whitespace-nowrap">{label}</span>}>
                {value ?? <Unknown />}
              </FigureRow>
            ))}
          </dl>
        )}
      </Section>
      <Section title="Responsable y contacto">
        <AssignmentForm ids={[subject.id]} current={subject} />
      </Section>
      {!subject.sample && <Credentials subject={subject} />}
    </div>
  );
}
