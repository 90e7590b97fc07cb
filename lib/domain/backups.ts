/** The longest that a daily backup is kept, and so a client who was deleted after it. */
export const BACKUP_DAYS = 35;
