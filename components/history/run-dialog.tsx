import { faFileExcel, faFilePdf } from '@fortawesome/free-solid-svg-icons';
import { areasOf } from '@/components/assessment/assessment-facts';
import { ExpositionAreas } from '@/components/assessment/exposition-areas';
import { Verdict } from '@/components/assessment/verdict';
import { Loaded } from '@/components/common/loaded';
import { SampleBadge } from '@/components/common/sample-badge';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { useExportFindings, useExportPdf } from '@/lib/client/queries/exports';
import { useFinishedPipeline, useRunCurrency } from '@/lib/client/queries/pipelines';
import type { Pipeline } from '@/lib/contracts/pipeline';
import { formatInstant } from '@/lib/domain/santiago-time';
import { currencyNotice } from '@/lib/views/standing-words';
import { RunComparison } from './run-comparison';
import { describeAuthor, describeCutOff } from './run-words';

/** An assessment as it was made. */
export function RunDialog({ run, onClose }: { run: Pipeline; onClose(): void }) {
  const pdf = useExportPdf();
  const findings = useExportFindings();
  const currency = useRunCurrency(run._id).data;
  const notice = currency && currencyNotice({ ...currency, whatIf: run.whatIf });
  return (
    <Dialog
      wide
      title={run.riskSubjectName}
      description={
        <>
          Evaluación del {formatInstant(run.createdAt)} ({describeAuthor(run)}), {describeCutOff(run)}.{' '}
          <SampleBadge sample={run.sample} />
        </>
      }
      onClose={onClose}
    >
      {notice && <Alert variant="warning">{notice}</Alert>}
      <div className="flex flex-wrap gap-2">
        <Button variant="outline" size="sm" icon={faFilePdf} busy={pdf.isPending} onClick={() => pdf.mutate(run._id)}>
          Exportar PDF
        </Button>
        <Button
          variant="outline"
          size="sm"
          icon={faFileExcel}
          busy={findings.isPending}
          onClick={() => findings.mutate(run._id)}
        >
          Hallazgos en Excel
        </Button>
      </div>
      <Loaded resource={useFinishedPipeline(run._id)} what="la evaluación">
        {({ riskAssessment }) =>
          riskAssessment && (
            <>
              <Verdict assessment={riskAssessment} />
              <RunComparison run={run} />
              <ExpositionAreas areas={areasOf(riskAssessment)} pipelineId={run._id} />
            </>
          )
        }
      </Loaded>
    </Dialog>
  );
}
