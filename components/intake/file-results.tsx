import { PagedList } from '@/components/common/paged-list';
import { ProblemList } from '@/components/common/problem-list';
import { Badge, type BadgeVariant } from '@/components/ui/badge';
import type { UploadedFile } from '@/lib/client/intake/intake-results';
import type { IntakeResult } from '@/lib/client/intake/upload-file';

const WAITING: [string, BadgeVariant] = ['Por resolver', 'warning'];

const OUTCOMES: Record<IntakeResult['outcome'], [string, BadgeVariant]> = {
  stored: ['Guardado', 'success'],
  replaced: ['Reemplazó', 'default'],
  unchanged: ['Sin cambios', 'secondary'],
  listed: ['Lista', 'default'],
  'unknown-subject': WAITING,
  'needs-subject': WAITING,
  'needs-period': WAITING,
  'needs-confirmation': WAITING,
  declined: ['Descartado', 'secondary'],
  refused: ['Rechazado', 'destructive'],
  unsent: ['Sin subir', 'destructive'],
};

export function FileResults({ files }: { files: UploadedFile[] }) {
  return (
    <PagedList items={files}>
      {({ key, result }) => {
        const [label, variant] = OUTCOMES[result.outcome];
        const problems = result.problems.filter(({ message }) => !result.message.includes(message));
        return (
          <li key={key} className="grid grid-cols-1 gap-0.5">
            <p className="flex justify-between gap-2">
              <span className="font-medium wrap-anywhere">{result.fileName}</span>
              <Badge variant={variant}>{label}</Badge>
            </p>
            <p className={variant === 'destructive' ? 'text-xs text-destructive' : 'caption'}>{result.message}</p>
            {problems.length > 0 && (
              <ProblemList
                problems={problems}
                total={result.problemCount - result.problems.length + problems.length}
                most={5}
              />
            )}
          </li>
        );
      }}
    </PagedList>
  );
}
