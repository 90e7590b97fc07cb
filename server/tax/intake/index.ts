export { isSystemFile } from '../formats/bytes.ts';
export type { Problem } from '../formats/problems.ts';
export { baseName, type RefusalCode, type RefusedFile, refusalOf, Unreadable } from '../formats/problems.ts';
export { inArrivalOrder, stemOf } from '../formats/zip/arrival-order.ts';
export { type Leaf, type Unpacked, unpack } from '../formats/zip/unpack.ts';
export { ListedFacts } from '../lists/registry/listing.ts';
export type {
  ActivityRow,
  AddressRow,
  CompanyRow,
  NameRow,
  RegistryBatch,
  RegistryList,
} from '../lists/registry/lists.ts';
export { type RegistryOptions, readRegistry } from '../lists/registry/stream.ts';
export type { ListedRut } from '../lists/rut-list.ts';
export { impliedRetention, isRetentionCode } from '../records/rcv/codes.ts';
export { learnedProfile } from './learned-profile.ts';
export { type Placement, type PlacementFault, partsOf, rutsOf, type TaxpayerParts } from './parts-of.ts';
export { isPackedDocument, readFile, readingBudget, UNPACKING_BUDGET } from './read-file.ts';
export { type Content, type FileReading, type Reading, sourceDate } from './reading.ts';
