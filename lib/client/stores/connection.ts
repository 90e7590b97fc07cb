import { create } from 'zustand';

export const useConnection = create(() => ({ online: true }));

export function setOnline(online: boolean): void {
  if (online !== useConnection.getState().online) useConnection.setState({ online });
}
