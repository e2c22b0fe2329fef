import type { Logger } from 'pino';
import type { SigningKeys } from '../../access/signing-keys/signing-keys.ts';
import type { AuditLog } from '../../platform/audit/audit-log.ts';
import type { Database, ExpiringTable } from '../../platform/database/database.ts';
import type { Settings } from '../../platform/settings/settings.ts';
import { DAY_MS, MINUTE_MS } from '../../platform/time/durations.ts';
import { readClock } from './clock.ts';

export const UPKEEP_EVERY_MS = 10 * MINUTE_MS;

interface Needs {
  db: Database;
  audit: AuditLog;
  signingKeys: SigningKeys;
  settings: Pick<Settings, 'audit' | 'keys'>;
  logger: Logger;
}

/** Deleting only frees space. Apart from retired keys, every read tests the expiry itself. */
interface ExpiringStore {
  deleteExpired(now: number): Promise<void>;
}

/** What the server does by the clock. Several servers may do it at once. A table whose rows just expire is only named. */
export function createUpkeep(
  { db, audit, signingKeys, settings, logger }: Needs,
  stores: (ExpiringStore | ExpiringTable)[],
): (stopping?: AbortSignal) => Promise<void> {
  return async (stopping) => {
    const { believedAt, stepMs } = await readClock(db);
    if (stepMs > DAY_MS) {
      logger.warn(
        { believed: new Date(believedAt) },
        'the time has leapt ahead, so the sweep and the key schedule wait a day. Unless the server was off, check the clock',
      );
    }

    // A sweep may be long, so it ends at its next write when the server stops.
    const goesOn = async (): Promise<void> => stopping?.throwIfAborted();
    await db.checkingEachWrite(goesOn, async () => {
      for (const store of stores)
        await (typeof store === 'string'
          ? db.deleteExpired(store, believedAt)
          : store.deleteExpired(believedAt));
      await audit.deleteBefore(believedAt - settings.audit.retention_days * DAY_MS);
    });

    if (settings.keys.rotate_days === 0) return;
    const doubtedMs = Date.now() - believedAt;
    const dueAfterMs = settings.keys.rotate_days * DAY_MS + doubtedMs;
    await audit.actingAs({ name: 'schedule' }, () => signingKeys.rotate(dueAfterMs));
  };
}
