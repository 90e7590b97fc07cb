import { useState } from 'react';
import { Form } from '@/components/common/form';
import { Button } from '@/components/ui/button';
import { Input, NativeSelect } from '@/components/ui/input';
import { ownerOfFolder, type UploadedFile } from '@/lib/client/intake/intake-results';
import { decline, resend } from '@/lib/client/intake/intake-store';
import { today } from '@/lib/client/server-clock';
import { toast } from '@/lib/client/stores/toasts';
import { useResource } from '@/lib/client/use-resource';
import type { FileAnswer } from '@/lib/contracts/query';
import { periodOf } from '@/lib/domain/calendar-date';
import { addMonths, formatPeriod, periodRange } from '@/lib/domain/period';
import { formatRut } from '@/lib/domain/rut';

/** The SII can look back six years. */
const MONTHS_OFFERED = 84;
/** Only what is on screen is answered, so no proposal is accepted unseen. */
const ASKED_AT_ONCE = 20;

function PeriodQuestion({ file }: { file: UploadedFile }) {
  const { fileName, likeliestPeriod } = file.result;
  const now = periodOf(today());
  const periods = new Set([...periodRange(addMonths(now, -MONTHS_OFFERED), now), likeliestPeriod ?? now]);
  const labelOf = (period: string) => formatPeriod(period) + (period === likeliestPeriod ? ' (el más probable)' : '');
  const newestFirst = [...periods].sort().reverse();
  return (
    <NativeSelect
      name={file.key}
      aria-label={`Período de ${fileName}`}
      defaultValue={likeliestPeriod ?? ''}
      labels={{ '': 'Dejar pendiente', ...Object.fromEntries(newestFirst.map((period) => [period, labelOf(period)])) }}
    />
  );
}

function SubjectQuestion({ file, all }: { file: UploadedFile; all: UploadedFile[] }) {
  const offered = ownerOfFolder(file, all);
  const [search, setSearch] = useState('');
  const { data, isError } = useResource(
    'listSubjects',
    { query: { searchString: search, sample: false, limit: 200 } },
    { keepPrevious: true },
  );
  const isLong = search !== '' || (data && data.totalRiskSubjects > data.riskSubjects.length);
  return (
    <>
      {isLong && (
        <Input
          type="search"
          aria-label="Buscar cliente"
          placeholder="Buscar"
          onChange={({ target }) => setSearch(target.value)}
        />
      )}
      <NativeSelect name={file.key} aria-label={`Contribuyente de ${file.result.fileName}`} defaultValue={offered?.id}>
        <option value="">{isError ? 'No pudimos cargar la cartera' : 'Elige un contribuyente'}</option>
        {offered && (
          <option value={offered.id}>
            {data?.riskSubjects.find(({ id }) => id === offered.id)?.name ?? formatRut(offered.rut)} (el de su carpeta)
          </option>
        )}
        {data?.riskSubjects
          .filter(({ id }) => id !== offered?.id)
          .map(({ id, name, rut }) => (
            <option key={id} value={id}>
              {name === formatRut(rut) ? name : `${name} · ${formatRut(rut)}`}
            </option>
          ))}
      </NativeSelect>
    </>
  );
}

function ReplaceQuestion({ file }: { file: UploadedFile }) {
  return (
    <NativeSelect name={file.key} aria-label={`Qué hacer con ${file.result.fileName}`}>
      <option value="no">{file.result.replaces ? 'Conservar el anterior' : 'No guardarlo'}</option>
      <option value="yes">{file.result.replaces ? 'Reemplazarlo por este' : 'Guardarlo de todos modos'}</option>
    </NativeSelect>
  );
}

function questionOf({ result }: UploadedFile) {
  if (result.outcome === 'needs-period')
    return { Control: PeriodQuestion, read: (period: string): FileAnswer => ({ period }) };
  if (result.outcome === 'needs-subject')
    return { Control: SubjectQuestion, read: (riskSubjectId: string): FileAnswer => ({ riskSubjectId }) };
  return { Control: ReplaceQuestion, read: (): FileAnswer => ({ replace: true }) };
}

export function FileQuestions({
  subjectId,
  files,
  all,
}: {
  subjectId: string | null;
  files: UploadedFile[];
  all: UploadedFile[];
}) {
  const asked = files.slice(0, ASKED_AT_ONCE);
  const submit = (field: (name: string) => string) => {
    const declined = asked.filter(({ key }) => field(key) === 'no');
    decline(subjectId, declined);
    const answered = asked
      .filter(({ key }) => field(key) && field(key) !== 'no')
      .map((file) => ({ ...file, answer: questionOf(file).read(field(file.key)) }));
    if (answered.length > 0) void resend(subjectId, answered);
    else if (declined.length === 0) toast.info('No cambió nada: esos archivos siguen sin guardarse.');
  };
  return (
    <Form className="gap-2" onSubmit={submit}>
      <h3 className="text-[13px] font-semibold">
        Necesitamos tu respuesta{files.length > asked.length && ` (los primeros ${asked.length} de ${files.length})`}
      </h3>
      <ul className="divide-y rounded-md border text-[13px]">
        {asked.map((file) => {
          const { Control } = questionOf(file);
          return (
            <li key={`${file.key}/${file.result.outcome}`} className="flex flex-wrap items-center gap-2 px-3 py-2">
              <div className="min-w-0 flex-[2] basis-56">
                <p className="font-medium wrap-anywhere">{file.result.fileName}</p>
                <p className="caption">{file.result.message}</p>
              </div>
              <div className="grid min-w-0 flex-1 basis-56 grid-cols-1 gap-1">
                <Control file={file} all={all} />
              </div>
            </li>
          );
        })}
      </ul>
      <Button type="submit" className="justify-self-end">
        Confirmar
      </Button>
    </Form>
  );
}
