import { readStored, STORAGE_KEYS, storage } from './storage.ts';

export interface SavedReply<Data> {
  data: Data;
  /** When it was fetched, in epoch milliseconds. */
  at: number;
}

const MOST_REPLIES = 80;
const LONGEST_REPLY = 1_000_000;

/** Each reply has a key of its own, so that opening a screen parses only what that screen shows. */
export const savedReply = <Data>(path: string) => readStored<SavedReply<Data>>(STORAGE_KEYS.reply(path));

const savedPaths = () => readStored<string[]>(STORAGE_KEYS.replyIndex) ?? [];

/** The oldest replies give way when there are too many, or no room. */
export function saveReply(path: string, reply: SavedReply<unknown>): void {
  const text = JSON.stringify(reply);
  forgetReply(path);
  if (text.length > LONGEST_REPLY) return;
  const paths = savedPaths().filter((saved) => saved !== path);
  while (paths.length >= MOST_REPLIES || !storage.setItem(STORAGE_KEYS.reply(path), text)) {
    const oldest = paths.shift();
    if (!oldest) break;
    forgetReply(oldest);
  }
  storage.setItem(STORAGE_KEYS.replyIndex, JSON.stringify([...paths, path]));
}

export const forgetReply = (path: string): void => storage.removeItem(STORAGE_KEYS.reply(path));

export function forgetReplies(): void {
  savedPaths().forEach(forgetReply);
  storage.removeItem(STORAGE_KEYS.replyIndex);
}
