import { faPaste } from '@fortawesome/free-solid-svg-icons';
import { useState } from 'react';
import { Form, Submit } from '@/components/common/form';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { TextareaField } from '@/components/ui/field';
import { toast } from '@/lib/client/stores/toasts';
import { useSend } from '@/lib/client/use-action';

const HINT = 'Incluye los títulos de las columnas y la frase «Se encontraron N Giro(s)», aunque sean 0.';
const LOOKS_LIKE_GIROS = /folio\s+giro|encontraron\s+0\s+giro/i;
const NOT_GIROS = 'Esto no parece la tabla de giros: no trae la columna «Folio Giro».';

function PasteDialog({ subjectId, onClose }: { subjectId: string; onClose(): void }) {
  const paste = useSend('uploadFile', {
    describeFailure: null,
    onSuccess({ files: [file], problems: [problem] }) {
      if (problem) toast.warning(`Los giros quedaron incompletos. Línea ${problem.line}: ${problem.message}`);
      else if (file) toast.success(file.message);
      onClose();
    },
  });
  const [error, setError] = useState<string | null>(null);

  function submit(field: (name: string) => string) {
    const text = field('giros');
    const fault = text.trim() === '' ? 'Pega la tabla de giros.' : LOOKS_LIKE_GIROS.test(text) ? null : NOT_GIROS;
    setError(fault);
    if (fault) return paste.reset();
    // Sent as a file, so that it is listed and deleted as one.
    const form = new FormData();
    form.set('riskSubjectId', subjectId);
    form.set('file', new Blob([text]), 'Giros pegados');
    paste.mutate(form);
  }

  return (
    <Dialog
      title="Pegar los giros"
      description="En sii.cl, abre la consulta de giros del contribuyente, elige un año y copia la tabla. Repítelo para cada año: se suman."
      onClose={onClose}
    >
      <Form onSubmit={submit}>
        <TextareaField
          label="Tabla de giros"
          hint={HINT}
          error={error}
          name="giros"
          rows={8}
          wrap="off"
          spellCheck={false}
          autoFocus
        />
        <Submit of={paste}>Guardar</Submit>
      </Form>
    </Dialog>
  );
}

export function PasteGiros({ subjectId }: { subjectId: string }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="outline" size="sm" icon={faPaste} onClick={() => setOpen(true)}>
        Pegar giros
      </Button>
      {open && <PasteDialog subjectId={subjectId} onClose={() => setOpen(false)} />}
    </>
  );
}
