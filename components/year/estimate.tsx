import { faEnvelope } from '@fortawesome/free-solid-svg-icons';
import { useState } from 'react';
import { Blocks } from '@/components/common/blocks';
import { Stat } from '@/components/common/figures';
import { Loaded } from '@/components/common/loaded';
import { Pesos } from '@/components/common/pesos';
import { Section } from '@/components/common/section';
import { TypeBox } from '@/components/draft/type-box';
import { Worksheet } from '@/components/draft/worksheet';
import { Alert } from '@/components/ui/alert';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Collapsible } from '@/components/ui/collapsible';
import { Dialog } from '@/components/ui/dialog';
import { failureMessage } from '@/lib/client/api-error';
import { type DraftAddress, useTypeCodes } from '@/lib/client/queries/drafts';
import { useResource } from '@/lib/client/use-resource';
import type { RiskSubject } from '@/lib/contracts/risk-subject';
import type { Estimate, Offer } from '@/lib/contracts/year';
import { formatDate } from '@/lib/domain/calendar-date';
import { REGIME_LABELS } from '@/lib/domain/taxpayer-profile';
import { linesOf } from '@/lib/views/draft-reading';
import {
  describeFiledF22,
  describeOffer,
  describeProvisionalCodes,
  estimateResults,
  f22View,
} from '@/lib/views/estimate';
import { list, note } from '@/lib/views/model';
import { EstimateMessage } from './estimate-message';

interface EstimateProps {
  address: DraftAddress;
  estimate: Estimate;
}

function Result({ address, estimate }: EstimateProps) {
  const { year, complete, dueOn, asOf, regime, assumptions } = estimate;
  const [telling, setTelling] = useState(false);
  return (
    <Card aria-label="Resultado" className="grid grid-cols-1 gap-3 p-3 sm:p-4">
      <div className="flex flex-wrap items-center justify-between gap-2">
        <p className="caption">
          <Badge variant={complete ? 'success' : 'warning'}>
            {complete ? 'Estimación completa' : 'Estimación incompleta'}
          </Badge>{' '}
          {REGIME_LABELS[regime]}. {dueOn < asOf ? 'Venció' : 'Vence'} el {formatDate(dueOn)}.
        </p>
        {complete && (
          <Button size="sm" icon={faEnvelope} className="max-sm:w-full" onClick={() => setTelling(true)}>
            Mensaje para el cliente
          </Button>
        )}
      </div>
      <dl className="flex flex-wrap gap-x-8 gap-y-2">
        {estimateResults(estimate, year).map(({ title, pesos, caption }, index) => (
          <Stat key={title} label={title} note={caption}>
            <Pesos value={pesos} className={index === 0 ? 'text-xl' : 'leading-7'} />
          </Stat>
        ))}
      </dl>
      {describeFiledF22(estimate).map((sentence) => (
        <Alert key={sentence}>{sentence}</Alert>
      ))}
      <Blocks blocks={describeProvisionalCodes(estimate).map(note)} />
      <Collapsible summary="Qué supone esta estimación">
        <Blocks blocks={[list('', assumptions)]} />
      </Collapsible>
      {telling && (
        <Dialog title={`Renta ${year}`} onClose={() => setTelling(false)}>
          <EstimateMessage id={address.subjectId} year={year} />
        </Dialog>
      )}
    </Card>
  );
}

function OfferRow({ address, estimate, offer }: EstimateProps & { offer: Offer }) {
  const { code, title, value, saving, applied, needs, message } = offer;
  const typing = useTypeCodes(address);
  const [editing, setEditing] = useState<string>();
  const lineOf = (wanted: string | null) => linesOf(estimate).find((line) => line.code === wanted);
  const needed = lineOf(editing ?? needs);
  const action = (label: string, typed: number | null) => (
    <Button
      size="sm"
      variant="outline"
      aria-label={`${label}: ${title}`}
      busy={typing.isPending}
      onClick={() => typing.mutate({ set: { [code]: typed }, seen: { [code]: lineOf(code)?.typed?.value ?? null } })}
    >
      {label}
    </Button>
  );
  return (
    <div className="grid grid-cols-1 content-start gap-1.5 text-[13px]">
      <h3 className="font-medium">{title}</h3>
      <p>{describeOffer(offer)}</p>
      <p className="caption">{message}</p>
      {needed && (
        <TypeBox
          address={address}
          box={needed}
          beside={[]}
          onEditing={(on) => setEditing(on ? needed.code : undefined)}
        />
      )}
      <div className="flex gap-2 empty:hidden">
        {!needed && saving !== null && applied !== value && action(applied > 0 ? 'Actualizar' : 'Aplicar', value)}
        {applied > 0 && action('Quitar', null)}
      </div>
      {typing.error && <Alert variant="destructive">{failureMessage(typing.error)}</Alert>}
    </div>
  );
}

export function YearEstimate({ subject, year }: { subject: RiskSubject; year: number }) {
  const address = { subjectId: subject.id, period: String(year) };
  return (
    <Loaded resource={useResource('getEstimate', { params: { id: subject.id, year } })} what="la estimación">
      {(estimate) => {
        const offers = estimate.offers.length > 0 && (
          <Section key="offers" title="Para pagar menos" description="Nada de esto se usa hasta que lo apliques.">
            <div className="grid grid-cols-1 gap-x-8 gap-y-4 md:grid-cols-2">
              {estimate.offers.map((offer) => (
                <OfferRow key={offer.code} address={address} estimate={estimate} offer={offer} />
              ))}
            </div>
          </Section>
        );
        const form = <Worksheet key="form" subject={subject} address={address} view={f22View(estimate)} />;
        // What is lacking comes first: until then no saving is known.
        return (
          <>
            <Result address={address} estimate={estimate} />
            {estimate.complete ? [offers, form] : [form, offers]}
          </>
        );
      }}
    </Loaded>
  );
}
