import type { ComponentProps } from 'react';
import { Alert } from '@/components/ui/alert';
import type { Explanation } from '@/lib/contracts/finding';
import { formatInstant } from '@/lib/domain/santiago-time';

/** `children` go above the note. */
export function ExplanationNote({
  explanation,
  children,
  ...alert
}: ComponentProps<typeof Alert> & { explanation: Explanation }) {
  return (
    <Alert variant="success" {...alert}>
      {children}
      <p className="whitespace-pre-line wrap-anywhere">{explanation.note}</p>
      <p className="caption">
        Explicado por {explanation.by} el {formatInstant(explanation.at)}
      </p>
    </Alert>
  );
}
