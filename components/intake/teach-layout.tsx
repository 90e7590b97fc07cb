import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Form } from '@/components/common/form';
import { ProblemList } from '@/components/common/problem-list';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { Dialog, DialogFooter } from '@/components/ui/dialog';
import { InputField, SelectField } from '@/components/ui/field';
import { Skeleton } from '@/components/ui/skeleton';
import { call } from '@/lib/client/api';
import { failureMessage } from '@/lib/client/api-error';
import { archiveOf } from '@/lib/client/intake/archive-members';
import type { UploadedFile } from '@/lib/client/intake/intake-results';
import { resend } from '@/lib/client/intake/intake-store';
import { useSend } from '@/lib/client/use-action';
import type { LayoutPreview, TaughtLayout } from '@/lib/contracts/layouts';
import { DOCUMENT_TYPES, documentTypeName } from '@/lib/domain/document-types';
import { LAYOUT_FIELDS, type LayoutField } from '@/lib/domain/layouts';
import { formatCount } from '@/lib/domain/pesos';

const MOST_OFFERED = 3;

const TYPES: Record<string, string> = {
  none: 'Elige…',
  ...Object.fromEntries(DOCUMENT_TYPES.map((type) => [`t${type}`, `${documentTypeName(type)} (${type})`])),
  t0: 'No va al F29 (guía, honorarios…)',
};

async function previewOf({ upload, result }: UploadedFile, layout: TaughtLayout | null): Promise<LayoutPreview> {
  const form = new FormData();
  if (layout) form.set('layout', JSON.stringify(layout));
  form.set('file', result.member ? await archiveOf(upload.file, [result]) : upload.file);
  return call('previewLayout', { body: form });
}

function FirstRows({ layout: { headings }, rows }: LayoutPreview) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section aria-label="Primeras filas" tabIndex={0} className="overflow-x-auto rounded-md border">
      <table className="w-full text-xs whitespace-nowrap">
        <tbody className="divide-y">
          {[headings, ...rows].map((cells, row) => {
            const Cell = row === 0 ? 'th' : 'td';
            return (
              // biome-ignore lint/suspicious/noArrayIndexKey: rows never move
              <tr key={row} className="first:bg-muted/50">
                {cells.map((cell, column) => (
                  // biome-ignore lint/suspicious/noArrayIndexKey: nor do columns
                  <Cell key={column} className="max-w-48 truncate px-2 py-1 text-left">
                    {cell}
                  </Cell>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}

function Choices({
  layout,
  codes,
  onChange,
}: Pick<LayoutPreview, 'layout' | 'codes'> & { onChange(layout: TaughtLayout): void }) {
  const columns: Record<string, string> = {
    none: 'No viene',
    ...Object.fromEntries(layout.headings.map((heading, at) => [`c${at}`, heading || `Columna ${at + 1}`])),
  };
  function setColumn(field: LayoutField, choice: string) {
    const column = Number(choice.slice(1));
    const others = Object.entries(layout.columns).filter(([other, at]) => other !== field && at !== column);
    const types = field === 'type' ? [] : layout.types;
    onChange({
      ...layout,
      types,
      columns: Object.fromEntries(choice === 'none' ? others : [...others, [field, column]]),
    });
  }
  function setType(code: string, choice: string) {
    const others = layout.types.filter((each) => each.code !== code);
    onChange({ ...layout, types: choice === 'none' ? others : [...others, { code, type: Number(choice.slice(1)) }] });
  }
  return (
    <>
      <div className="grid grid-cols-2 gap-3 sm:grid-cols-4">
        <SelectField
          label="Es un libro de"
          options={{ sales: 'Ventas', purchases: 'Compras' }}
          value={layout.side}
          onChange={(side) => onChange({ ...layout, side })}
        />
        {(Object.keys(LAYOUT_FIELDS) as LayoutField[]).map((field) => (
          <SelectField
            key={field}
            label={LAYOUT_FIELDS[field]}
            options={columns}
            value={field in layout.columns ? `c${layout.columns[field]}` : 'none'}
            onChange={(choice) => setColumn(field, choice)}
          />
        ))}
      </div>
      {codes.length > 0 && (
        <fieldset className="grid grid-cols-1 gap-3 sm:grid-cols-2">
          <legend className="mb-2 text-[13px] font-semibold">Qué documento es cada código</legend>
          {codes.map(({ code, rows, type: read }) => {
            const type = layout.types.find((each) => each.code === code)?.type ?? read;
            return (
              <SelectField
                key={code}
                label={`«${code}», en ${formatCount(rows, 'fila')}`}
                options={TYPES}
                value={type === null ? 'none' : `t${type}`}
                onChange={(choice) => setType(code, choice)}
              />
            );
          })}
        </fieldset>
      )}
    </>
  );
}

function TeachDialog({ file, onTaught, onClose }: { file: UploadedFile; onTaught(): void; onClose(): void }) {
  const [chosen, choose] = useState<TaughtLayout | null>(null);
  const { data, error, isFetching } = useQuery({
    queryKey: ['layout', file.key, chosen],
    queryFn: () => previewOf(file, chosen),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const layout = chosen ?? data?.layout;
  const saving = useSend('saveLayout', { onSuccess: onTaught });
  return (
    <Dialog
      wide
      title="Enseñar el formato"
      description={`Indica qué es cada columna de «${file.result.fileName}». Desde ahora, tu estudio leerá así todo archivo con estos mismos títulos.`}
      onClose={onClose}
    >
      {error && <Alert variant="destructive">{failureMessage(error)}</Alert>}
      {!data && !error && <Skeleton />}
      {data && layout && (
        <Form onSubmit={(field) => saving.mutate({ ...layout, name: field('name').trim() || 'Sin nombre' })}>
          <FirstRows {...data} />
          <Choices layout={layout} codes={data.codes} onChange={choose} />
          <div role="status" className="grid grid-cols-1 gap-1 rounded-md bg-muted/50 p-3 text-[13px]">
            {data.reading && (
              <>
                <p className="font-medium">
                  {data.reading.label}: {formatCount(data.reading.documents, 'documento')}
                </p>
                <p>Totales: {data.reading.totals}. Compáralos con los del programa.</p>
                <ProblemList problems={data.reading.problems} total={data.reading.problemCount} most={3} />
              </>
            )}
            {data.refusal && <p className="font-medium text-warning">{data.refusal}</p>}
          </div>
          <InputField label="Nombre del formato" name="name" maxLength={200} placeholder="El programa del que viene" />
          <DialogFooter>
            <Button type="submit" disabled={data.refusal !== null || isFetching} busy={saving.isPending}>
              Guardar y subir
            </Button>
          </DialogFooter>
        </Form>
      )}
    </Dialog>
  );
}

/** The offer to teach a drop's unknown tables. Once one is taught they all go again, as the others may share its layout. */
export function TeachLayout({ subjectId, files }: { subjectId: string | null; files: UploadedFile[] }) {
  const [teaching, setTeaching] = useState<UploadedFile>();
  const close = () => setTeaching(undefined);
  function sendAgain() {
    close();
    void resend(subjectId, files);
  }
  return (
    <>
      {files.slice(0, MOST_OFFERED).map((file) => (
        <Alert
          key={file.key}
          variant="warning"
          action={
            <Button variant="outline" size="sm" onClick={() => setTeaching(file)}>
              Enseñar el formato
            </Button>
          }
        >
          <span className="wrap-anywhere">«{file.result.fileName}»</span> trae columnas o códigos que Sereno no conoce.
          Si es un libro de compras o ventas, enséñaselo una vez.
        </Alert>
      ))}
      {teaching && <TeachDialog file={teaching} onTaught={sendAgain} onClose={close} />}
    </>
  );
}
