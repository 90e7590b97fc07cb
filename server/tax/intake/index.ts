export type { Problem } from '../formats/problems.ts';
export { baseName, type RefusalCode, type RefusedFile, refusalOf, Unreadable } from '../formats/unreadable.ts';
export { inArrivalOrder, stemOf } from '../formats/zip/arrival-order.ts';
export { isSystemFile } from '../formats/zip/signatures.ts';
export { type Leaf, type Unpacked, unpack } from '../formats/zip/unpack.ts';
export { ListedFacts } from '../lists/registry/listed-facts.ts';
export type {
  ActivityRow,
  AddressRow,
  CompanyRow,
  NameRow,
  RegistryBatch,
  RegistryList,
} from '../lists/registry/rows.ts';
export { type RegistryOptions, readRegistry } from '../lists/registry/stream.ts';
export { impliedRetention, isRetentionCode } from '../records/rcv/codes.ts';
export { learnedProfile } from './learned-profile.ts';
export { type Placement, type PlacementFault, partsOf, rutsOf, type TaxpayerParts } from './parts-of.ts';
export { readFile } from './read-file.ts';
export type { Content, FileReading, Filing, ListedRut, Reading } from './reading.ts';
export { isPackedDocument, readingBudget, UNPACKING_BUDGET } from './reading-budget.ts';
