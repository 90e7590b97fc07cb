/** What is read from the SII for a month, in the order in which it is read. */
export const SLOT_NAMES = [
  'sales',
  'purchases',
  'purchases-pending',
  'purchases-claimed',
  'f29',
  'f22',
  'fees-received',
  'fees-issued',
  'fees-third-party',
  'proposal',
  'notices',
] as const;

export type Slot = (typeof SLOT_NAMES)[number];
