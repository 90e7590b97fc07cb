import { useState } from 'react';
import { ConfirmDialog } from '@/components/common/confirm-dialog';
import { Button } from '@/components/ui/button';
import { useExplain } from '@/lib/client/queries/pipelines';

interface WithdrawExplanationProps {
  subjectId: string;
  findingId: string;
  /** What else follows from it. */
  consequence: string;
}

export function WithdrawExplanation({ subjectId, findingId, consequence }: WithdrawExplanationProps) {
  const explain = useExplain(subjectId, findingId);
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button variant="outline" size="sm" onClick={() => setAsking(true)}>
        Retirar explicación
      </Button>
      {asking && (
        <ConfirmDialog
          title="¿Retirar la explicación?"
          description={`${consequence} La nota solo quedará en las evaluaciones que la usaron.`}
          action="Retirar"
          busy={explain.isPending}
          onConfirm={() => explain.mutate(null, { onSuccess: () => setAsking(false) })}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
