import { bigint, customType, timestamp, uuid } from 'drizzle-orm/pg-core';
import { now } from '../../clock.ts';

export const primaryId = () => uuid().primaryKey().defaultRandom();

export const instant = () => timestamp({ withTimezone: true, precision: 3 });

export const createdAt = () =>
  instant()
    .notNull()
    .defaultNow()
    .$defaultFn(() => now());

export const pesos = () => bigint({ mode: 'number' });

/** Order of arrival, where two rows may share an instant. */
export const sequence = () => bigint({ mode: 'number' }).generatedByDefaultAsIdentity();

export const bytes = customType<{ data: Uint8Array }>({ dataType: () => 'bytea' });
