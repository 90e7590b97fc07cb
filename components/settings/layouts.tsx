import { useState } from 'react';
import { ConfirmDialog } from '@/components/common/confirm-dialog';
import { Loaded } from '@/components/common/loaded';
import { Section } from '@/components/common/section';
import { Button } from '@/components/ui/button';
import { call, ignoreIfGone } from '@/lib/client/api';
import { useResource } from '@/lib/client/use-resource';
import type { SavedLayout } from '@/lib/contracts/layouts';
import { documentTypeName } from '@/lib/domain/document-types';
import { LAYOUT_FIELDS, type LayoutField } from '@/lib/domain/layouts';
import { formatInstant } from '@/lib/domain/santiago-time';

const meaningsOf = ({ columns, headings, types }: SavedLayout): string =>
  [
    ...Object.entries(columns)
      .sort(([, a], [, b]) => a - b)
      .map(([field, column]) => `«${headings[column]}» es ${LAYOUT_FIELDS[field as LayoutField]}`),
    ...types.map(({ code, type }) => `«${code}» ${type ? `es ${documentTypeName(type)}` : 'no va al F29'}`),
  ].join(' · ');

export function Layouts() {
  const [removing, setRemoving] = useState<SavedLayout>();

  return (
    <Section
      title="Formatos enseñados"
      description="Los libros de otros programas que tu estudio le enseñó a leer a Sereno."
    >
      <Loaded resource={useResource('listLayouts', {})} what="los formatos">
        {({ layouts }) =>
          layouts.length === 0 ? (
            <p className="caption">Aún no hay ninguno. Al subir un libro que no conoce, Sereno ofrece aprenderlo.</p>
          ) : (
            <ul className="divide-y text-[13px]">
              {layouts.map((layout) => (
                <li key={layout.id} className="flex items-start justify-between gap-3 py-2">
                  <div className="min-w-0 wrap-anywhere">
                    <p className="font-medium">{layout.name}</p>
                    <p className="caption">
                      {layout.side === 'sales' ? 'Ventas' : 'Compras'}, si el archivo no dice otra cosa ·{' '}
                      {layout.createdBy}, {formatInstant(layout.createdAt)}
                    </p>
                    <p className="mt-1 text-xs">{meaningsOf(layout)}</p>
                  </div>
                  <Button
                    variant="outline"
                    size="sm"
                    aria-label={`Quitar ${layout.name}`}
                    onClick={() => setRemoving(layout)}
                  >
                    Quitar
                  </Button>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      {removing && (
        <ConfirmDialog
          title={`¿Quitar «${removing.name}»?`}
          description="Lo ya guardado no cambia. Si se leyó mal, sube esos archivos otra vez y enseña el formato de nuevo."
          action="Quitar"
          run={() => call('deleteLayout', { params: { id: removing.id } }).catch(ignoreIfGone)}
          onClose={() => setRemoving(undefined)}
        />
      )}
    </Section>
  );
}
