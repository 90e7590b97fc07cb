import type { TaxpayerProfile } from '../../../lib/domain/taxpayer-profile.ts';

type Profile = Partial<TaxpayerProfile>;

/** What a source changes in a profile. One that may be older than what is held passes `onlyEmpty`. */
export const learnedProfile = (held: Profile, stated: Profile, { onlyEmpty = false } = {}): Profile =>
  Object.fromEntries(
    Object.entries(stated).filter(([field, value]) => {
      const before = held[field as keyof Profile] ?? null;
      return (value ?? '') !== '' && value !== before && (!onlyEmpty || before === null);
    }),
  );
