import { setTimeout as delay } from 'node:timers/promises';
import { systemNetwork } from '@gatehouse/client/guarded-fetch';
import { OperatorError } from '@gatehouse/shared';
import type { Logger } from 'pino';
import type { RefreshesUnderWay } from '../access/linked-accounts/refreshes.ts';
import { REVOKE_EVERY_MS } from '../access/linked-accounts/revoke-unlinked.ts';
import { createRevocations } from '../access/revocation/revocations.ts';
import { scheduleRechecks } from '../identity/providers/schedule.ts';
import { FeedWatcher } from '../oauth/revocation/feed-watcher.ts';
import { AuditLog } from '../platform/audit/audit-log.ts';
import { FormatWatch } from '../platform/database/format-watch.ts';
import { warnOf } from '../platform/log/warn-of.ts';
import { openDatabase } from '../platform/open-database.ts';
import { NEED_RESTART, type Settings } from '../platform/settings/settings.ts';
import { repeat } from '../platform/time/repeat.ts';
import { createListener } from './listener.ts';
import { Passes } from './passes.ts';
import { Reloader } from './reloader.ts';
import { UPKEEP_EVERY_MS } from './upkeep/upkeep.ts';
import { wireApp } from './wiring/app.ts';
import { type Layers, type ProcessParts, wireLayers } from './wiring/layers.ts';
import { wirePlatform } from './wiring/platform.ts';

/** How long a start waits for the passes over the database. A longer one goes on beside the requests. */
const START_WAITS_MS = 250;

export interface AuthServerOptions
  extends Partial<Pick<ProcessParts, 'network' | 'measure' | 'hasHostApart' | 'ownServer'>> {
  settings: Settings;
  logger: Logger;
}

export async function createAuthServer({ settings, network = systemNetwork, ...given }: AuthServerOptions) {
  const { logger } = given;
  const open = await openDatabase(settings);
  const { db } = open;
  const audit = new AuditLog(db);
  const feedWatcher = new FeedWatcher(createRevocations(db));
  const refreshesUnderWay: RefreshesUnderWay = new Map();
  const format = new FormatWatch(db, logger);

  async function build(next: Settings) {
    const parts = { ...given, network, feedWatcher, refreshesUnderWay };
    const layers = await wireLayers(wirePlatform(next, open, audit), parts);
    return wireApp(layers, (): boolean => reloader.current.settings === next);
  }
  const reloader = new Reloader(await build(settings), build, db, logger);
  await reloader.applySettings();

  const services = (): Layers => reloader.current.layers;
  const upkeep = new Passes(
    async (stopping) => {
      // Side by side, the two long jobs would make each request wait for a step of both.
      await reloader.settled();
      await format.look();
      await services().upkeep(stopping);
    },
    (error) => {
      warnOf(logger, 'upkeep failed')(error);
      return false;
    },
  );
  const settled = (): Promise<unknown> => Promise.all([reloader.settled(), upkeep.settled()]);
  upkeep.request();
  await Promise.race([settled(), delay(START_WAITS_MS)]);
  const upkeepTimer = setInterval(() => upkeep.request(), UPKEEP_EVERY_MS).unref();
  const stopRechecks = scheduleRechecks(services, logger);
  const stopRevoking = repeat(
    REVOKE_EVERY_MS,
    (stopping) => services().revokeUnlinked(stopping),
    (error) => db.engine.isOutage(error) || warnOf(logger, 'could not revoke unlinked accounts')(error),
  );

  return {
    /** For `http.createServer` or `https.createServer`. */
    listener: createListener(reloader, format, logger),
    accounts: services().accounts,
    /** Everything that the routes work with, as it is now. */
    get services() {
      return services();
    },
    /** Puts new settings in force, or throws and leaves the old ones. It then waits until every token has been judged. */
    async reload(next: Settings, onceInForce?: () => Promise<void> | undefined) {
      const fixed = NEED_RESTART.find((key) => JSON.stringify(next[key]) !== JSON.stringify(settings[key]));
      if (fixed) throw new OperatorError(`${fixed} changes only at a restart. Restart, or change it back.`);
      await reloader.putInForce(next);
      // A later save may have overtaken this one while it waited for the database.
      if (reloader.current.settings === next) await onceInForce?.();
      await reloader.settled();
    },
    /** Resolves once the settings have been applied to every token, and no sweep is under way. */
    settled,
    /** Call before draining: it reports not ready, and lets go of the guards that are waiting for news. */
    beginShutdown: () => feedWatcher.release(),
    async close() {
      clearInterval(upkeepTimer);
      feedWatcher.release();
      await Promise.allSettled([
        reloader.stop(),
        upkeep.stop(),
        stopRechecks(),
        stopRevoking(),
        ...refreshesUnderWay.values(),
      ]);
      await db.close();
    },
  };
}
