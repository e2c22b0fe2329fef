import { setTimeout as delay } from 'node:timers/promises';
import { MAX_CATALOGUE_WAIT_SECONDS } from '@gatehouse/shared';
import { Router } from '@koa/router';
import type { Catalogues } from '../../access/catalogues/catalogues.ts';
import type { Entry } from '../../access/catalogues/entries.ts';
import type { HealthReports } from '../../access/server-health/health-reports.ts';
import { PATHS } from '../../platform/http/paths.ts';
import { Refusal } from '../../platform/http/refusal.ts';
import { readHealthReport, readListing } from './bodies.ts';
import type { Callers } from './callers.ts';

const LOOK_EVERY_MS = 250;

interface Needs {
  catalogues: Catalogues;
  healthReports: HealthReports;
  catalogueEntries: Entry[];
  callers: Callers;
  isShuttingDown(): boolean;
}

/** The API for servers. Each route says who may call it. Whether a catalogue is pinned is never the caller's to say. */
export function serverRoutes(needs: Needs): Router {
  const { catalogues, healthReports, catalogueEntries: entries, isShuttingDown } = needs;
  const { host } = needs.callers;
  const router = new Router({ prefix: PATHS.serverApi });

  // It looks at the database, because a command or another replica may be the one that accepts.
  router.get('/catalogues', host, async (ctx) => {
    const seconds = Math.min(Number(ctx.query.wait) || 0, MAX_CATALOGUE_WAIT_SECONDS);
    const deadline = performance.now() + seconds * 1000;
    let latest = await catalogues.versions();
    while (latest.cursor === ctx.query.after && performance.now() < deadline) {
      await delay(LOOK_EVERY_MS);
      if (!ctx.writable || isShuttingDown()) break;
      latest = await catalogues.versions();
    }
    if (isShuttingDown()) ctx.set('Connection', 'close');
    ctx.body = latest;
  });

  router.get('/catalogues/:name', host, async (ctx) => {
    const found = await catalogues.current(ctx.params.name ?? '');
    if (!found) throw new Refusal(404, 'invalid_request', 'No catalogue is recorded under that name.');
    ctx.body = found;
  });

  router.put('/catalogues/:name/listing', host, async (ctx) => {
    const listing = await readListing(ctx);
    const entry = entries.find(({ name }) => name === ctx.params.name);
    if (!entry)
      throw new Refusal(404, 'invalid_request', 'The settings in force have no server of that name.');
    ctx.body = { version: await catalogues.compare(entry, listing) };
  });

  router.put('/health', host, async (ctx) => {
    const report = await readHealthReport(ctx);
    const servers = entries.flatMap((entry) => report.servers.find(({ name }) => name === entry.name) ?? []);
    await healthReports.record({ host: report.host, servers });
    ctx.body = {};
  });
  return router;
}
