import type { ReactNode } from 'react';
import { SampleBadge } from '@/components/common/badges';
import { ExportButton } from '@/components/common/export-button';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import { formatRut } from '@/lib/domain/rut';

interface WorksheetHeaderProps {
  subject: RiskSubject;
  title: string;
  /** Null while there is nothing to export. */
  download: ((format: 'pdf' | 'xlsx') => Promise<File>) | null;
  children?: ReactNode;
}

const FORMATS = [
  ['pdf', 'PDF'],
  ['xlsx', 'Excel'],
] as const;

/** Heads a piece of work on one taxpayer, and exports it. */
export function WorksheetHeader({ subject, title, download, children }: WorksheetHeaderProps) {
  const rut = formatRut(subject.rut);
  return (
    <div className="flex flex-wrap items-end justify-between gap-x-6 gap-y-2.5">
      <title>{`${title} · ${subject.name} · Sereno`}</title>
      <div className="min-w-0 flex-1 basis-80">
        <h1 className="text-lg leading-snug font-semibold tracking-tight sm:text-2xl">{title}</h1>
        <p className="caption mt-0.5 sm:text-[13px]">
          <SampleBadge sample={subject.sample} /> {subject.name === rut ? rut : `${subject.name} · ${rut}`}
        </p>
      </div>
      <div className="flex gap-2 max-sm:w-full">
        {children}
        {download &&
          FORMATS.map(([format, label]) => (
            <ExportButton
              key={format}
              format={format}
              size="default"
              aria-label={`Exportar ${label}`}
              className="max-sm:flex-1"
              download={() => download(format)}
            >
              {label}
            </ExportButton>
          ))}
      </div>
    </div>
  );
}
