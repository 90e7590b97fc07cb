/** What an extension knows when it does not say: the first release's slots. */
export const FIRST_SLOTS = ['sales', 'purchases', 'purchases-pending', 'purchases-claimed', 'f29'] as const;

/** What is read from the SII for a month, in the order in which it is read. */
export const SLOT_NAMES = [...FIRST_SLOTS, 'fees-received', 'fees-third-party', 'proposal', 'notices'] as const;

export type Slot = (typeof SLOT_NAMES)[number];
