import type { InventedTaxpayer } from '../../server/tax/invented/index.ts';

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
  | 'waiting-room'
  | 'queue-it'
  | 'unavailable'
  | 'cgi-fault'
  | 'foreign-redirect'
  | 'dead-redirect'
  | 'dead-script'
  | 'dead-401'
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
  /** Mi SII shows this RUT instead of the one that signed in. */
  profileOf: null as string | null,
  /** Over this many documents of a type, the detail answers 99 and only the deferred route gives them. */
  detailLimit: 1000,
  /** How an empty month's summary answers. */
  emptyCode: 3 as 3 | 99,
  /** Every F29 moves its IVA from code 89 to code 755. */
  postponeVat: false,
  publicCaptcha: 'off' as 'off' | 'on' | 'refuses',
  /** By RUT: fields laid over its public situación tributaria. */
  situations: {} as Record<string, object>,
  /** By `utm`, `ipc` or `uf`: the indicator service's series. */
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
