import { faCloudArrowDown } from '@fortawesome/free-solid-svg-icons';
import { Link } from 'react-router';
import { Loaded } from '@/components/common/loaded';
import { Alert } from '@/components/ui/alert';
import { Button } from '@/components/ui/button';
import { hostMessage } from '@/lib/client/api-error';
import { currentHost } from '@/lib/client/current-host';
import { PATHS } from '@/lib/client/paths';
import { useFetchProposal } from '@/lib/client/queries/drafts';
import { useResource } from '@/lib/client/use-resource';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import type { SiiProposal } from '@/lib/contracts/session-sync';
import type { Period } from '@/lib/domain/period';
import { formatInstant } from '@/lib/domain/santiago-time';

function describe(proposal: SiiProposal | null): string {
  if (!proposal) return 'La propuesta del SII para este mes aún no se ha consultado.';
  const at = formatInstant(proposal.at);
  return proposal.proposed
    ? `Propuesta del SII, leída el ${at}.`
    : `Al ${at}, el SII no tenía propuesta para este mes.`;
}

/** Says when a month's propuesta was last read, and reads it again in each way that is at hand. */
export function FetchProposal({ subject, period }: { subject: RiskSubject; period: Period }) {
  const { extension } = currentHost();
  const stored = useResource('getProposal', { params: { id: subject.id, period } });
  const fetching = useFetchProposal(subject, period);
  const hasClave = subject.credentials.state === 'stored' || subject.credentials.state === 'valid';
  const ways = [
    ...(hasClave ? [{ label: 'Traer la propuesta con su clave', through: null }] : []),
    ...(extension ? [{ label: 'Traer la propuesta desde esta sesión', through: extension }] : []),
  ];

  if (subject.sample) return <p className="caption">Un contribuyente de ejemplo no tiene propuesta del SII.</p>;
  return (
    <div className="grid grid-cols-1 gap-1.5">
      <Loaded resource={stored} what="la propuesta del SII">
        {({ proposal }) => (
          <p className="caption" role="status">
            {fetching.isPending ? 'Consultando al SII…' : describe(proposal)} Sereno solo la lee: no guarda ni presenta
            nada en el SII.
          </p>
        )}
      </Loaded>
      {ways.length > 0 ? (
        <div className="flex flex-wrap gap-2">
          {ways.map(({ label, through }) => (
            <Button
              key={label}
              variant="secondary"
              size="sm"
              icon={faCloudArrowDown}
              busy={fetching.isPending && fetching.variables === through}
              onClick={() => fetching.isPending || fetching.mutate(through)}
            >
              {label}
            </Button>
          ))}
        </div>
      ) : (
        <p className="caption">
          Para traerla, guarda su clave tributaria en la Ficha, o{' '}
          <Link to={`${PATHS.settings}#extension`} className="link">
            usa la extensión
          </Link>{' '}
          con su sesión abierta en sii.cl.
        </p>
      )}
      {fetching.isError && <Alert variant="destructive">{hostMessage(fetching.error)}</Alert>}
    </div>
  );
}
