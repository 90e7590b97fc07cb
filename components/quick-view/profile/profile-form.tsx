import { useState } from 'react';
import { Form, Submit } from '@/components/common/form';
import { InputField, NativeSelectField } from '@/components/ui/field';
import { isChangedMeanwhile } from '@/lib/client/api-error';
import { useSend } from '@/lib/client/use-action';
import type { RiskSubject, UpdateSubjectRequest } from '@/lib/contracts/risk-subject';
import { isCompanyRut } from '@/lib/domain/rut';
import {
  REGIME_LABELS,
  REGIMES,
  SEGMENT_LABELS,
  SEGMENTS,
  SUBJECT_TYPE_LABELS,
  SUBJECT_TYPES,
  TAX_CATEGORIES,
  TAX_CATEGORY_LABELS,
} from '@/lib/domain/taxpayer-profile';

type Editable = Exclude<keyof UpdateSubjectRequest, 'id' | 'seen'>;

/** Only what the analyst changed, so that the rest can still be filled in from the SII. */
function changesOf(subject: RiskSubject, field: (name: Editable) => string): UpdateSubjectRequest {
  const yesOrNo = (name: Editable) => (field(name) ? field(name) === 'true' : null);
  const typed: Pick<RiskSubject, Editable> = {
    name: field('name'),
    riskSubjectType: SUBJECT_TYPES.find((type) => type === field('riskSubjectType')) ?? null,
    segment: SEGMENTS.find((segment) => segment === field('segment')) ?? null,
    activityType: field('activityType') || null,
    primaryOffice: field('primaryOffice') || null,
    startOfActivities: field('startOfActivities') || null,
    endOfActivities: field('endOfActivities') || null,
    day20: yesOrNo('day20'),
    regime: REGIMES.find((regime) => regime === field('regime')) ?? null,
    paysNoPpm: yesOrNo('paysNoPpm'),
    category: isCompanyRut(subject.rut)
      ? subject.category
      : (TAX_CATEGORIES.find((category) => category === field('category')) ?? null),
    issuesNoReceipts: yesOrNo('issuesNoReceipts'),
  };
  const changed = Object.entries(typed).filter(([name, value]) => value !== subject[name as Editable]);
  const seen = Object.fromEntries(changed.map(([name]) => [name, subject[name as Editable]]));
  return { id: subject.id, ...Object.fromEntries(changed), seen };
}

export function ProfileForm({ onSaved, ...props }: { subject: RiskSubject; onSaved(): void }) {
  // As it was when the form opened: a field that a colleague has changed since is not this analyst's edit.
  const [subject] = useState(props.subject);
  const update = useSend('updateSubject', { done: 'Perfil actualizado.', onSuccess: onSaved, describeFailure: null });
  const input = (name: Editable, label: string, type = 'text') => (
    <InputField
      label={label}
      className={type === 'text' ? 'col-span-2' : undefined}
      name={name}
      type={type}
      maxLength={200}
      defaultValue={String(subject[name] ?? '')}
    />
  );
  const select = (name: Editable, label: string, labels: Record<string, string>, hint?: string) => (
    <NativeSelectField
      label={label}
      hint={hint}
      className={hint && 'col-span-2'}
      name={name}
      labels={{ '': 'Sin datos', ...labels }}
      defaultValue={String(subject[name] ?? '')}
    />
  );
  return (
    <Form
      className="grid-cols-2 gap-3"
      onSubmit={(field) =>
        update.mutate({ ...changesOf(subject, field), ...(isChangedMeanwhile(update.error) && { seen: {} }) })
      }
    >
      {input('name', 'Nombre o razón social')}
      {select('riskSubjectType', 'Tipo', SUBJECT_TYPE_LABELS)}
      {select('segment', 'Segmento', SEGMENT_LABELS)}
      {input('activityType', 'Actividad económica')}
      {input('primaryOffice', 'Oficina del SII')}
      {input('startOfActivities', 'Inicio de actividades', 'date')}
      {input('endOfActivities', 'Término de giro', 'date')}
      {select(
        'day20',
        'Vencimiento del F29',
        { true: 'Día 20', false: 'Día 12' },
        'Desde ese día corren los recargos.',
      )}
      {select(
        'regime',
        'Régimen tributario',
        REGIME_LABELS,
        'En Pro Pyme el PPM se paga sobre lo percibido: el borrador del F29 pide confirmar su base.',
      )}
      {select(
        'paysNoPpm',
        'PPM',
        { false: 'Paga PPM', true: 'No paga PPM' },
        'Si no paga, la evaluación no avisa de un PPM ausente o de una base baja, y el borrador lo omite.',
      )}
      {!isCompanyRut(subject.rut) &&
        select(
          'category',
          'Categoría',
          TAX_CATEGORY_LABELS,
          'Quien solo emite boletas de honorarios presenta el F29 únicamente en los meses con retenciones o PPM propio.',
        )}
      {select(
        'issuesNoReceipts',
        'Boletas de venta',
        { false: 'Emite boletas', true: 'No emite boletas' },
        'Si no emite boletas ni comprobantes de pago, el borrador no espera el resumen de ventas.',
      )}
      <Submit of={update}>Guardar</Submit>
    </Form>
  );
}
