import { DataTable } from '@/components/common/blocks';
import { Section } from '@/components/common/section';
import type { Assessment } from '@/lib/contracts/assessment';
import { formatCount } from '@/lib/domain/pesos';
import { missingTable, sourcesTable, uncheckedTable } from '@/lib/views/not-checked';
import { Checks } from './checks';
import { MonthsGrid } from './months-grid';

export function CoverageTab({ assessment }: { assessment: Assessment }) {
  const { unchecked, missing, checks, documents, rulesVersion } = assessment;
  return (
    <div className="grid grid-cols-1 items-start gap-3 sm:gap-4 md:grid-cols-2">
      <div className="grid grid-cols-1 gap-3 sm:gap-4">
        <MonthsGrid assessment={assessment} />
        <Section title="Qué falta" description="Con esto correrían las revisiones que quedaron pendientes.">
          {missing.length > 0 ? (
            <DataTable table={missingTable(assessment)} />
          ) : (
            <p className="text-[13px]">Ninguna revisión quedó esperando un archivo.</p>
          )}
        </Section>
      </div>
      <div className="grid grid-cols-1 gap-3 sm:gap-4">
        {unchecked.length > 0 && (
          <Section
            title="Declarado y sin revisar"
            description="Ningún registro cargado respalda estos montos de sus F29. Pueden estar bien: no lo sabemos."
          >
            <DataTable table={uncheckedTable(unchecked)} />
          </Section>
        )}
        <Checks checks={checks} />
        <Section
          id="fuentes"
          title="Fuentes"
          description={`${formatCount(documents, 'documento revisado', 'documentos revisados')}, con las reglas ${rulesVersion}.`}
        >
          <DataTable table={sourcesTable(assessment)} />
        </Section>
      </div>
    </div>
  );
}
