import type { CalendarDate } from '../../../../lib/domain/calendar-date.ts';
import type { Problem } from '../../formats/problems.ts';

interface Listed {
  /** The RUT without its check digit, which was verified. */
  body: number;
}

/** PUB_NOMBRES_PJ. */
export interface NameRow extends Listed {
  name: string;
  subtypeCode: number | null;
  startOfActivities: CalendarDate | null;
  endOfActivities: CalendarDate | null;
}

/** PUB_NOM_ACTECOS: a row for each activity of a taxpayer. */
export interface ActivityRow extends Listed {
  code: number;
  description: string;
  since: CalendarDate | null;
  subjectToVat: boolean | null;
  category: string | null;
}

/** PUB_EMPRESAS_PJ: a row for each taxpayer and year. */
export interface CompanyRow extends Listed {
  year: number;
  name: string;
  /** 1 to 13; see `segmentOfSalesBand`. */
  salesBand: number | null;
  workers: number | null;
  /** Its first registration, where the list gives it: a later restart does not make a supplier new. */
  startOfActivities: CalendarDate | null;
  endOfActivities: CalendarDate | null;
  type: string | null;
  subtype: string | null;
  sector: string | null;
  subsector: string | null;
  activity: string | null;
  region: string | null;
  commune: string | null;
}

/** PUB_NOM_DOMICILIO and PUB_NOM_SUCURSAL, past addresses included. */
export interface AddressRow extends Listed {
  current: boolean;
  since: CalendarDate | null;
  /** `DOMICILIO` or `SUCURSAL`. */
  type: string | null;
  street: string;
  commune: string | null;
  region: string | null;
}

export interface RegistryRows {
  names: NameRow;
  activities: ActivityRow;
  companies: CompanyRow;
  addresses: AddressRow;
}

export type RegistryList = keyof RegistryRows;

export type RegistryBatch = {
  [List in RegistryList]: {
    list: List;
    /** The file, or the ZIP's member, that the rows come from. */
    member: string;
    rows: RegistryRows[List][];
    /** A row that could not be read is here instead. */
    problems: Problem[];
  };
}[RegistryList];
