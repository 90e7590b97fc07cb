import { useState } from 'react';
import { Form } from '@/components/common/form';
import { Button } from '@/components/ui/button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { Field } from '@/components/ui/field';
import { Input } from '@/components/ui/input';
import { today } from '@/lib/client/server-clock';
import { isCalendarDate } from '@/lib/domain/calendar-date';

export function CutOffDialog({ onChoose, onClose }: { onChoose(asOf: string): void; onClose(): void }) {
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
        <Field label="Fecha de corte" error={error}>
          {(control) => <Input {...control} name="asOf" type="date" defaultValue={today()} />}
        </Field>
        <DialogFooter>
          <Button type="submit">Calcular</Button>
        </DialogFooter>
      </Form>
    </Dialog>
  );
}
