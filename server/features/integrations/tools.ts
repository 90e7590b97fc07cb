import { z } from 'zod';
import type { Evidence } from '../../../lib/contracts/finding.ts';
import { type RiskSubject, SUBJECT_VIEWS } from '../../../lib/contracts/risk-subject.ts';
import type { ReplyOf, RouteName } from '../../../lib/contracts/routes/index.ts';
import { period } from '../../../lib/contracts/scalars.ts';
import { CLOSING_STEPS } from '../../../lib/domain/closing-steps.ts';
import { isOpen } from '../../../lib/domain/open-finding.ts';
import { describeOutdated } from '../../../lib/domain/outdated.ts';
import type { PathValues } from '../../../lib/domain/route-path.ts';
import { conclusionOf } from '../../../lib/views/conclusion.ts';
import { boxesOf, type DraftView, f29View, sectionsInUse, stillNeeded } from '../../../lib/views/draft-reading.ts';
import { f22View } from '../../../lib/views/estimate.ts';
import {
  describeCoverage,
  describeProvisional,
  describeUnreviewed,
  headlineFigures,
} from '../../../lib/views/figures.ts';
import { sentences } from '../../../lib/views/model.ts';
import { notCheckedOf } from '../../../lib/views/not-checked.ts';
import { obligationLines, withTodaysFiling } from '../../../lib/views/obligation-lines.ts';
import { describeFiling } from '../../../lib/views/standing-words.ts';
import { today } from '../../infra/clock.ts';
import { isUuid } from '../../infra/database/database.ts';
import { endedPeriod } from '../clients/index.ts';

export type Read = <Name extends RouteName>(name: Name, values: PathValues) => Promise<ReplyOf<Name>>;

interface Tool<Input extends z.ZodObject = z.ZodObject> {
  title: string;
  description: string;
  inputSchema: Input;
  answer(read: Read, input: z.output<Input>): Promise<object>;
}

const tool = <Input extends z.ZodObject>(definition: Tool<Input>): Tool => definition;

const ROWS = 20;
const FINDINGS = 5;
const EVIDENCE_SHOWN = 3;
const NEVER_ASSESSED = 'Nunca se ha evaluado: no se revisó nada.';

const client = z.string().trim().min(1).max(200).describe('El RUT, el id o el nombre del cliente.');
const page = z.number().int().min(1).max(100_000).default(1);

const paging = (number: number, size: number, total: number) => ({
  total,
  page: number,
  nextPage: number * size < total ? number + 1 : null,
});
const pageOf = <Row>(rows: Row[], number: number, size: number) => rows.slice((number - 1) * size, number * size);

const named = ({ id, name, rut, sample }: RiskSubject) => ({ id, name, rut, ...(sample && { sample }) });

async function findClient(read: Read, text: string): Promise<RiskSubject> {
  if (isUuid(text)) return read('getSubject', { params: { id: text } });
  const { riskSubjects, totalRiskSubjects } = await read('listSubjects', {
    query: { searchString: text, limit: ROWS },
  });
  const exact = riskSubjects.filter(({ name, rut }) => name === text || rut === text);
  const [found, other] = exact.length > 0 ? exact : riskSubjects;
  if (!found) throw new Error(`Ningún cliente de la cartera calza con «${text}».`);
  if (other)
    throw new Error(
      `${totalRiskSubjects} clientes calzan. Indica el id de uno: ${JSON.stringify(riskSubjects.map(named))}`,
    );
  return found;
}

const staleness = ({ assessment }: RiskSubject) =>
  assessment?.outdated.length ? `Evaluación desactualizada: ${describeOutdated(assessment.outdated)}.` : null;

const clientRow = (subject: RiskSubject, { assessment } = subject) => ({
  ...named(subject),
  asOf: assessment?.asOf ?? null,
  level: assessment?.level ?? 'unknown',
  determined: assessment?.exposure ?? null,
  contingent: assessment?.contingentExposure ?? null,
  openFindings: assessment && assessment.level !== 'unknown' ? assessment.findingCount : null,
  coverage: assessment ? describeCoverage(assessment) : NEVER_ASSESSED,
  f29: describeFiling(subject.filing, today()),
  warnings: [staleness(subject), assessment?.provisional && 'Cifras provisionales.', subject.sourceFailure].filter(
    Boolean,
  ),
});

/** The first few of the documents, and of the rest, which would otherwise crowd the folios out. */
const firstEvidence = (evidence: Evidence[]) =>
  [false, true]
    .flatMap((documents) => evidence.filter(({ kind }) => (kind === 'document') === documents).slice(0, EVIDENCE_SHOWN))
    .map(({ kind, file, line, ...facts }) => facts);

/** Only the boxes that hold something or are unknown. A total that lacks a term is unknown too. */
function formReply(view: DraftView) {
  const { asOf, dueOn, complete, unknown, remarks } = view.draft;
  const lines = sectionsInUse(view).flatMap((section) => section.lines);
  const needed = stillNeeded(view.draft);
  return {
    title: view.title,
    asOf,
    dueOn,
    complete,
    results: view.results.map(({ title, pesos, caption }) => ({
      title,
      caption,
      pesos: complete ? pesos : null,
      ...(!complete && { withoutWhatIsUnknown: pesos || null }),
    })),
    boxes: lines.flatMap((line) =>
      boxesOf(line).map(({ code, label, value }) => ({ code, label, value: line.partial ? null : value })),
    ),
    unknown,
    notes: view.notes.filter(({ title, items }) => title !== needed.title && items.length > 0),
    remarks: remarks.map(({ kind, title, message, amount }) => ({ kind, title, message, amount })),
    notChecked: [...needed.items, view.disclaimer],
  };
}

export const TOOLS: Record<string, Tool> = {
  list_clients: tool({
    title: 'Quién debe',
    description: 'La cartera, de mayor a menor deuda determinada, con el estado del F29 de cada cliente.',
    inputSchema: z.object({
      search: z.string().max(200).optional().describe('Parte del nombre o del RUT.'),
      view: z.enum(SUBJECT_VIEWS).optional().describe('with-exposure deja a quienes deben.'),
      onlyMine: z.boolean().default(false),
      page,
    }),
    async answer(read, { search, view, onlyMine, page }) {
      const query = {
        searchString: search,
        view,
        owner: onlyMine ? 'me' : null,
        sortBy: 'exposure',
        order: 'desc',
        limit: ROWS,
        page,
      };
      const { riskSubjects, totalRiskSubjects } = await read('listSubjects', { query });
      return {
        clients: riskSubjects.map((subject) => clientRow(subject)),
        notChecked:
          'Cada cifra cubre solo los meses comparados y las obligaciones con datos. get_findings dice qué no se revisó en un cliente.',
        ...paging(page, ROWS, totalRiskSubjects),
      };
    },
  }),

  get_findings: tool({
    title: 'Por qué debe un cliente',
    description:
      'Los hallazgos abiertos de su última evaluación, con sus primeros folios, qué hacer y qué no se revisó.',
    inputSchema: z.object({ client, page }),
    async answer(read, { client, page }) {
      const subject = await findClient(read, client);
      const id = subject.assessment?.pipelineId;
      const assessment = id && (await read('getRun', { params: { id } })).riskAssessment;
      if (!assessment) return { client: clientRow(subject), findings: null, notChecked: [NEVER_ASSESSED] };
      const notices = await read('listNotices', { params: { id: subject.id } });
      const open = assessment.findings.filter(isOpen);
      const { headline, detail } = conclusionOf(assessment);
      return {
        client: clientRow(subject),
        asOf: assessment.asOf,
        conclusion: sentences(
          headline,
          detail,
          describeProvisional(assessment.exposure),
          describeUnreviewed(assessment),
        ),
        overstatedCarryForward: headlineFigures(assessment).overstatedCarryForward,
        obligations: obligationLines(assessment, notices)
          .map((line) => withTodaysFiling(line, subject.filing, today()))
          .map(({ obligation, state, summary }) => ({ obligation, state, summary })),
        notChecked: notCheckedOf(assessment),
        findings: pageOf(open, page, FINDINGS).map((finding) => ({
          id: finding.id,
          rule: finding.rule,
          class: finding.class,
          period: finding.period,
          amount: finding.quantified ? finding.amount : null,
          message: finding.message,
          basis: finding.basis,
          nextStep: finding.nextStep,
          evidence: firstEvidence(finding.evidence),
          evidenceCount: finding.evidenceCount,
        })),
        ...paging(page, FINDINGS, open.length),
      };
    },
  }),

  get_evidence: tool({
    title: 'Los folios de un hallazgo',
    description: 'Todos los documentos y códigos que respaldan un hallazgo de get_findings, con su archivo y su línea.',
    inputSchema: z.object({ client, findingId: z.string().min(1).max(100), page }),
    async answer(read, { client, findingId, page }) {
      const subject = await findClient(read, client);
      if (!subject.assessment) throw new Error(NEVER_ASSESSED);
      const { pipelineId: id, asOf } = subject.assessment;
      const { data, total } = await read('listEvidence', { params: { id, findingId }, query: { page, limit: ROWS } });
      return { client: named(subject), asOf, evidence: data, ...paging(page, ROWS, total) };
    },
  }),

  get_draft: tool({
    title: 'Borrador del F29',
    description: 'El F29 de un mes según los registros del cliente, y lo que le falta.',
    inputSchema: z.object({ client, period: period.optional().describe('AAAA-MM. Si se omite, el mes pasado.') }),
    async answer(read, { client, period = endedPeriod(today()) }) {
      const subject = await findClient(read, client);
      return {
        client: named(subject),
        ...formReply(f29View(await read('getDraft', { params: { id: subject.id, period } }))),
      };
    },
  }),

  get_year: tool({
    title: 'Estimación de la Renta',
    description: 'El F22 estimado de un año de ingresos, y lo que le falta.',
    inputSchema: z.object({
      client,
      year: z.number().int().describe('El año de los ingresos: 2026 se declara en abril de 2027.'),
    }),
    async answer(read, { client, year }) {
      const subject = await findClient(read, client);
      return {
        client: named(subject),
        ...formReply(f22View(await read('getEstimate', { params: { id: subject.id, year } }))),
      };
    },
  }),

  get_closing: tool({
    title: 'Qué queda del mes',
    description: 'El cierre del F29 de un mes: el paso, el monto y el plazo de cada cliente, desde los más atrasados.',
    inputSchema: z.object({
      period: period.optional().describe('AAAA-MM. Si se omite, el mes pasado.'),
      step: z.enum(CLOSING_STEPS).optional(),
      page,
    }),
    async answer(read, { period, step, page }) {
      const board = await read('getClosing', { query: { period } });
      const byStep = CLOSING_STEPS.map((each) => [each, board.clients.filter((row) => row.step === each)] as const);
      const rows = byStep.flatMap(([each, clients]) => (!step || step === each ? clients : []));
      return {
        period: board.period,
        sample: board.sample,
        clientsByStep: Object.fromEntries(byStep.map(([each, clients]) => [each, clients.length])),
        clients: pageOf(rows, page, ROWS).map(({ riskSubjectId: id, ownerId, ticks, pastTicks, tickable, ...row }) => ({
          id,
          ...row,
          owner: board.members.find((member) => member.id === ownerId)?.name ?? null,
        })),
        notChecked: 'Sereno no ve los pagos: solo sabe lo que el equipo marcó. No incluye deudas de otros meses.',
        ...paging(page, ROWS, rows.length),
      };
    },
  }),
};
