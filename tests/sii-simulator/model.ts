import type { InventedTaxpayer } from '../../server/tax/invented/index.ts';
import type { Boleta } from '../support/withholding-files.ts';

export interface SimulatedTaxpayer extends InventedTaxpayer {
  clave: string;
  /** `YYYY-MM-DD`; null hides it. */
  start: string | null;
  /** Other RUTs whose RCV its session may read. */
  represents?: string[];
  annotations?: { code: number; date: string; html: string }[];
  /** Suppliers that carry `emisorAgresivo`. */
  aggressiveSuppliers?: string[];
  /** By period: further rows of the F29 list, such as drafts. */
  otherListRows?: Record<string, object[]>;
  /** By period: a correction, listed beside the original. */
  corrections?: Record<string, { folio: string; filedOn: string; codes: Record<string, number> }>;
  /** By period and book, as `2026-05 sales`: the CSV that the Export call sends in place of an invented one. */
  csvs?: Record<string, string>;
  /** By period: boletas de honorarios received. */
  fees?: Record<string, Boleta[]>;
  /** By period: boletas de honorarios issued. With `own`, the issuer pays the retention. */
  issuedFees?: Record<string, (Boleta & { own?: boolean })[]>;
  /** Mi SII's `atributos`. */
  attributes?: { atrCodigo: string; descAtrCodigo?: string; valor?: string; fechaTermino?: string }[];
  /** By period: what the yearly report adds up, where that differs from the monthly one. */
  yearlyFees?: Record<string, Boleta[]>;
  /** By period: boletas de terceros issued. */
  thirdPartyFees?: Record<string, Boleta[]>;
  /** By tax year, oldest first: the last is in force. */
  f22s?: Record<string, SimulatedF22[]>;
  /** Rows of Mi SII's two lists. */
  notices?: SimulatedNotice[];
  letters?: SimulatedNotice[];
}

export interface SimulatedF22 {
  folio: string;
  filedOn: string;
  codes: Record<string, number>;
  observations?: { codigo: string; descripcion: string; url: string }[];
}

export interface SimulatedNotice {
  id: number;
  title: string;
  date: string;
}

/** A request, by the address that it would have at the SII. */
export interface SiiRequest {
  method: string;
  url: URL;
  headers: Record<string, string>;
  body: string;
}

export interface Answer {
  status: number;
  headers: Record<string, string | string[]>;
  body: string | Uint8Array;
}

/** One line of the log. `call` is the last word of the path, such as `getResumen` or `CAutInicio.cgi`. */
export interface Seen {
  call: string;
  at: number;
  rut?: string;
  period?: string;
  book?: string;
  request: SiiRequest;
}

export type FaultKind =
  | 'html'
  | 'empty-object'
  | 'renamed-fields'
  | 'short-detail'
  | 'http-500'
  | 'http-429'
  | 'code-2'
  | 'code-3'
  | 'code-98'
  | 'code-99'
  | 'captcha'
  | 'captcha-message'
  | 'throttled'
  | 'limit-429'
  | 'limit-passed'
  | 'limit-503'
  | 'limit-message'
  | 'limit-to-login'
  | 'null-data'
  | 'waiting-room'
  | 'queue-it'
  | 'unavailable'
  | 'cgi-fault'
  | 'foreign-redirect'
  | 'dead-redirect'
  | 'dead-script'
  | 'dead-second-login'
  | 'dead-401'
  | 'dead-code'
  | 'no-rows'
  | 'reset'
  | 'hang';

/** Spoils the requests that match every field given, `times` of them or else all. */
export interface Fault extends Partial<Pick<Seen, 'call' | 'rut' | 'period' | 'book'>> {
  kind: FaultKind;
  times?: number;
}

export const defaultSwitches = () => ({
  /** The last number of the error that every login gets, whatever its clave. */
  loginCode: null as number | null,
  /** Where a login error is written. */
  loginErrorIn: 'body' as 'body' | 'alert',
  /** What the login form has of a captcha: only words in a comment and a script, or the real thing. */
  loginCaptcha: 'none' as 'none' | 'mentioned' | 'widget' | 'field' | 'service',
  /** Mi SII shows this RUT instead of the one that signed in. */
  profileOf: null as string | null,
  /** Over this many documents of a book or type, its list answers 99 and only the deferred route gives them. */
  detailLimit: 1000,
  /** Whether the Export call exists. */
  exportCall: true,
  /** Whether a summary says if some issuer is marked. */
  summaryMarks: true,
  /** How an empty month's summary answers. Code 0 comes with `data: null`. */
  emptyCode: 3 as 0 | 3 | 99,
  /** The F29 list of a month with none. */
  emptyReturns: 'list' as 'list' | 'null',
  /** A month with no propuesta. */
  emptyProposal: 'type-48' as 'type-48' | 'null' | 'null-list',
  /** How the public look-up answers for a RUT that it does not know. */
  unknownRut: 'masked' as 'masked' | 'unregistered' | 'nameless',
  feesPerPage: 100,
  /** Whether an annulled boleta adds to its page's sums. */
  annulledFeesAdd: false,
  /** The number of the monthly fee report's second page. Any other repeats the first. */
  secondFeePage: 1 as 1 | 2 | null,
  /** Every F29 moves its IVA from code 89 to code 755. */
  postponeVat: false,
  publicCaptcha: 'off' as 'off' | 'on' | 'refuses',
  /** By RUT: fields laid over its public situación tributaria. */
  situations: {} as Record<string, object>,
  /** By `utm` or `uf`: the indicator service's series. */
  indicators: {} as Record<string, { fecha: string; valor: number }[]>,
  /** How redirects are written when served on loopback. */
  redirects: 'https' as 'https' | 'origin' | 'relative',
  /** Whether cookies carry the SII's `Domain` and `Secure`. */
  realCookieScope: true,
  faults: [] as Fault[],
  /** Awaited before each answer, so that a test can act at an exact moment. */
  beforeAnswer: null as ((seen: Seen) => unknown) | null,
});

export type Switches = ReturnType<typeof defaultSwitches>;

export interface World {
  taxpayers: Map<string, SimulatedTaxpayer>;
  switches: Switches;
  /** The RUT of each open session, by its token. */
  sessions: Map<string, string>;
  /** Every token ever given. */
  tokens: string[];
  deferred: { id: number; rut: string; period: string; book: string; type: number; polls: number }[];
}
