/**
 * A page is read as one string, with one of these between each two text nodes. All match `\s`, and none survives
 * inside a node, whose own white space becomes a plain space.
 */
export const GLUE = '\ufeff';
export const GAP = '\u00a0';
export const CELL = '\t';
export const BOX = '\v';
export const LINE = '\n';

/** Where several meet, the last in this list stays. */
export const JOINTS = [GLUE, GAP, BOX, CELL, LINE] as const;

export type Joint = (typeof JOINTS)[number];

/** Ends a run of text that a reader sees as one. */
export const BREAK = new RegExp(`[${BOX}${CELL}${LINE}]`);

/** As a reader sees it. */
export const plain = (text: string): string => text.replaceAll(GLUE, '').replace(/\s+/g, ' ').trim();
