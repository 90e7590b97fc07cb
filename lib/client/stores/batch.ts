import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { persistedAs, STORAGE_KEYS } from '../storage.ts';

interface BatchStore {
  /** The bulk evaluation whose progress every screen shows. */
  batchId: string | null;
}

export const useFollowedBatch = create<BatchStore>()(
  persist((): BatchStore => ({ batchId: null }), persistedAs(STORAGE_KEYS.batch)),
);

export const followBatch = (batchId: string | null): void => void useFollowedBatch.setState({ batchId });
