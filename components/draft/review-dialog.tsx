import { faFileArrowUp } from '@fortawesome/free-solid-svg-icons';
import { Form } from '@/components/common/form';
import { useFileDrop } from '@/components/common/use-file-drop';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { TextareaField } from '@/components/ui/field';
import { FileButton } from '@/components/ui/file-button';
import { failureMessage } from '@/lib/client/api-error';
import { type DraftAddress, useReviewDraft } from '@/lib/client/queries/drafts';
import type { DraftDifference, DraftReview } from '@/lib/contracts/draft';
import { formatBoxValue } from '@/lib/domain/draft-labels';
import { formatCount } from '@/lib/domain/pesos';
import { costOf, describeAssumed, effectOf, priceOf } from '@/lib/views/draft-reading';

/** `statedAs` names the other form. */
export function Differences({ differences, statedAs }: { differences: DraftDifference[]; statedAs: string }) {
  return (
    <ul aria-label="Diferencias" className="divide-y rounded-md border text-[13px] empty:hidden">
      {differences.map((difference) => {
        const { code, label, unit, drafted, stated } = difference;
        return (
          <li key={code} className="grid grid-cols-1 gap-0.5 px-3 py-2">
            <p className="font-medium">
              {code} {label}
            </p>
            <p className="flex flex-wrap gap-x-4 tabular-nums">
              <span>
                <span className="caption">{statedAs}</span>{' '}
                {stated === null ? 'no viene' : formatBoxValue(unit, stated)}
              </span>{' '}
              <span>
                <span className="caption">Borrador</span>{' '}
                {drafted === null ? 'no se conoce' : formatBoxValue(unit, drafted)}
              </span>
            </p>
            <p className={effectOf(difference) ? 'text-warning' : 'caption'}>{priceOf(difference)}.</p>
          </li>
        );
      })}
    </ul>
  );
}

export function ReviewOutcome({ review, complete }: { review: DraftReview; complete: boolean }) {
  const { matches, problems, differences, codes } = review;
  const effect = effectOf(review);
  const read = `Leímos ${formatCount(Object.keys(codes).length, 'código')}`;
  const isClear = matches && problems.length === 0 && review.assumed.length === 0;
  return (
    <>
      <Alert variant={isClear ? 'success' : 'warning'}>
        <p className="font-medium">
          {matches !== false ? `${read}, sin diferencias de monto con el borrador.` : `${read}, con diferencias.`}
        </p>
        {effect && (
          <p>
            Presentado así, {effect}. {costOf(review)}
          </p>
        )}
        <p className="empty:hidden">{describeAssumed(review)}</p>
        {!complete && <p>El borrador está incompleto: lo que le falta no se pudo comparar.</p>}
        {problems.map((problem) => (
          <p key={problem}>{problem}</p>
        ))}
      </Alert>
      <Differences differences={differences} statedAs="Vas a presentar" />
    </>
  );
}

interface ReviewDialogProps {
  address: DraftAddress;
  complete: boolean;
  onClose(): void;
}

export function ReviewDialog({ address, complete, onClose }: ReviewDialogProps) {
  const review = useReviewDraft(address);
  // Dropped anywhere else, an F29 would be stored as filed.
  useFileDrop(([file]) => file && review.mutate(file), { exclusive: true });
  return (
    <Dialog
      wide
      title="Revisar antes de presentar"
      description="Compara con el borrador los códigos que vas a presentar. No se guardan, ni cuentan como un F29 presentado."
      onClose={onClose}
    >
      <Form onSubmit={(field) => review.mutate(field('codes'))}>
        <TextareaField
          label="Códigos y valores"
          hint="Uno por línea, o dos columnas pegadas de una planilla."
          error={review.error && failureMessage(review.error)}
          name="codes"
          onChange={review.reset}
          rows={6}
          placeholder={'502  1.900.000\n520  700.000\n91  1.225.000'}
          className="tabular-nums"
        />
        <DialogFooter>
          <FileButton icon={faFileArrowUp} onPick={([file]) => file && review.mutate(file)}>
            Subir un archivo
          </FileButton>
          <Button type="submit" busy={review.isPending}>
            Comparar
          </Button>
        </DialogFooter>
      </Form>
      {review.data && <ReviewOutcome review={review.data} complete={complete} />}
    </Dialog>
  );
}
