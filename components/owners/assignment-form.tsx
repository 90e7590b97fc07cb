import { useState } from 'react';
import { Form, Submit } from '@/components/common/form';
import { InputField, SelectField } from '@/components/ui/field';
import { isChangedMeanwhile } from '@/lib/client/api-error';
import { useOwnerLabels } from '@/lib/client/queries/subjects';
import { useSend } from '@/lib/client/use-action';
import type { Assignment } from '@/lib/contracts/assignment';
import { formatPhone } from '@/lib/domain/contact';

const UNCHANGED = 'unchanged';

interface AssignmentFormProps {
  ids: string[];
  /** Of the one client being edited. With several, what is left blank stays as it is. */
  current?: Assignment;
  onSaved?(): void;
}

/** Sends only what was edited, with what it replaces, so that a colleague's change is never overwritten unseen. */
export function AssignmentForm({ ids, current, onSaved }: AssignmentFormProps) {
  const owners = useOwnerLabels();
  const [edits, setEdits] = useState<Partial<Assignment>>({});
  const [seen, setSeen] = useState<Partial<Assignment>>({});
  const assign = useSend('assignSubjects', {
    done: 'Cambio guardado.',
    describeFailure: null,
    onSuccess() {
      setEdits({});
      setSeen({});
      onSaved?.();
    },
  });
  function edit(field: keyof Assignment, value: string) {
    const { [field]: _earlier, ...others } = edits;
    const untouched = !current && (field === 'ownerId' ? value === UNCHANGED : value.trim() === '');
    setEdits(untouched ? others : { ...others, [field]: value || null });
    setSeen({ [field]: current?.[field], ...seen });
  }
  const shown = { ...current, contactPhone: current?.contactPhone && formatPhone(current.contactPhone), ...edits };
  const input = (field: keyof Assignment, label: string, type: string, placeholder?: string) => (
    <InputField
      label={label}
      type={type}
      autoComplete="off"
      placeholder={current ? placeholder : 'Sin cambios'}
      value={shown[field] ?? ''}
      onChange={({ target }) => edit(field, target.value)}
    />
  );
  const onError = (error: Error) => isChangedMeanwhile(error) && setSeen({});
  return (
    <Form className="gap-3" onSubmit={() => assign.mutate({ riskSubjectIds: ids, set: edits, seen }, { onError })}>
      <SelectField
        label="Responsable"
        options={current ? owners : { [UNCHANGED]: 'Sin cambios', ...owners }}
        value={shown.ownerId === undefined ? UNCHANGED : (shown.ownerId ?? '')}
        onChange={(ownerId) => edit('ownerId', ownerId)}
      />
      {input('contactName', 'Nombre del contacto', 'text')}
      {input('contactEmail', 'Correo del contacto', 'email', 'nombre@empresa.cl')}
      {input('contactPhone', 'Teléfono del contacto', 'tel', '9 1234 5678')}
      <Submit of={assign}>Aplicar</Submit>
    </Form>
  );
}
