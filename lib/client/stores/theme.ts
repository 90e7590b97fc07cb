import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { persistedAs, STORAGE_KEYS } from '../storage.ts';

export type Theme = 'light' | 'dark';

export const useTheme = create<{ theme: Theme }>()(
  persist((): { theme: Theme } => ({ theme: 'light' }), persistedAs(STORAGE_KEYS.theme)),
);

export const setTheme = (theme: Theme): void => void useTheme.setState({ theme });

export function followTheme(root: Element): void {
  const paint = ({ theme }: { theme: Theme }) => root.classList.toggle('dark', theme === 'dark');
  paint(useTheme.getState());
  useTheme.subscribe(paint);
}
