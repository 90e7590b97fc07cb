import { useState } from 'react';
import { Loaded } from '@/components/common/loaded';
import { Section } from '@/components/common/section';
import { Pagination } from '@/components/ui/pagination';
import { useResource } from '@/lib/client/use-resource';
import { formatInstant } from '@/lib/domain/santiago-time';

export function AuditLog() {
  const [page, setPage] = useState(1);
  return (
    <Section
      title="Registro de auditoría"
      description="Ingresos, claves, accesos al SII, exportaciones y eliminaciones."
      className="col-span-full"
      flush
    >
      <Loaded resource={useResource('listAudit', { query: { page } }, { keepPrevious: true })} what="el registro" inset>
        {({ data, total, limit }) => (
          <>
            <ul>
              {data.map(({ id, at, actor, label, detail }) => (
                <li
                  key={id}
                  className="grid grid-cols-[auto_1fr] items-baseline gap-x-3 border-t px-3 py-2 text-[13px] sm:px-4 md:grid-cols-[8rem_14rem_1fr]"
                >
                  <span className="caption whitespace-nowrap">{formatInstant(at)}</span>
                  <span className="caption wrap-anywhere">{actor}</span>
                  <span className="wrap-anywhere max-md:col-span-2">
                    <span className="font-medium">{label}</span>
                    {detail && `: ${detail}`}
                  </span>
                </li>
              ))}
            </ul>
            <Pagination page={page} pageSize={limit} total={total} onPageChange={setPage} />
          </>
        )}
      </Loaded>
    </Section>
  );
}
