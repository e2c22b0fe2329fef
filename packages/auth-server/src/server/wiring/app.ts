import cors from '@koa/cors';
import Koa, { type Middleware } from 'koa';
import { refreshReads } from '../../oauth/token/refresh-reads.ts';
import { callerAddress } from '../../platform/http/caller-address.ts';
import { isForPrograms, PATHS } from '../../platform/http/paths.ts';
import { atPublicAddress } from '../../platform/http/public-address.ts';
import { securityHeaders } from '../../platform/http/security-headers.ts';
import type { Settings } from '../../platform/settings/settings.ts';
import { homeRoutes } from '../../web/home/home-routes.ts';
import { assetRoutes } from '../../web/page/assets.ts';
import { receiveForms } from '../../web/page/forms.ts';
import { health } from '../middleware/health.ts';
import { loadedOnVisit } from '../middleware/loaded-on-visit.ts';
import { renderRefusals } from '../middleware/render-refusals.ts';
import type { Layers } from './layers.ts';
import { wireOAuthEndpoints } from './oauth.ts';
import { wireServerApi } from './server-api.ts';
import { wireConsentPages, wireSignInPages } from './web.ts';

export type App = ReturnType<typeof wireApp>;

/** The server for one set of settings and keys. */
export function wireApp(layers: Layers, settingsAreInForce: () => boolean) {
  return {
    layers,
    settings: layers.settings,
    listener: requestPath(layers, settingsAreInForce).callback(),
    readAhead: refreshReads(layers),
    hasPresentKeys: () => layers.signingKeys.areStill(layers.signingJwks),
    /** Takes away whatever access its settings forbid. Its time grows with the people and their tokens. */
    async enforceSettings(before: Settings, stopping: AbortSignal) {
      await layers.followProviderSettings(stopping);
      await layers.followLinkedAccountSettings();
      await layers.enforcement.afterSettingsChange(before.resources, stopping);
    },
    followCatalogues: () => layers.catalogues.followSettings(layers.catalogueEntries),
  };
}

/** What happens to a request, in order. */
function requestPath(layers: Layers, settingsAreInForce: () => boolean): Koa {
  const { settings, logger, audit } = layers;
  const oauth = wireOAuthEndpoints(layers);
  const app = new Koa({ proxy: true });
  app.keys = oauth.cookieKeys;
  app.on('error', (error: Error) => logger.debug({ cause: error.message }, 'connection broke'));

  app.use(callerAddress(settings.trusted_proxies));
  app.use(securityHeaders(settings.issuer));
  app.use(health(settings.issuer, layers.revocations, layers.feedWatcher));
  if (layers.measure) app.use(layers.measure);
  app.use((ctx, next) => audit.actingAs({ address: ctx.ip }, next));
  app.use(renderRefusals(layers.refusalLog, layers.db));
  app.use(atPublicAddress(settings.issuer));
  app.use(corsForPrograms());
  app.use(oauth.middleware);
  app.use(oauth.trade.routes());
  for (const router of wireServerApi(layers)) app.use(router.routes());
  app.use(receiveForms(settingsAreInForce));

  const routers = [
    assetRoutes(),
    homeRoutes(settings.resources),
    ...wireSignInPages(layers),
    ...wireConsentPages(layers, oauth),
    ...oauth.routers,
  ];
  for (const router of routers) app.use(router.routes());
  for (const prefix of [PATHS.linkAccount, PATHS.linkedAccounts])
    app.use(loadedOnVisit(prefix, async () => (await import('./linking.ts')).wireLinking(layers)));
  app.use(loadedOnVisit(PATHS.account, async () => (await import('./account.ts')).wireAccount(layers)));
  app.use(
    loadedOnVisit(PATHS.admin, async () =>
      (await import('./console.ts')).wireConsole(layers, layers.signedInPages),
    ),
  );
  return app;
}

/** Clients that run in a browser may call from any origin: these endpoints never read a cookie. */
function corsForPrograms(): Middleware {
  const allow = cors({
    origin: '*',
    allowMethods: ['GET', 'POST'],
    exposeHeaders: ['WWW-Authenticate', 'Retry-After'],
    maxAge: 3600,
    keepHeadersOnError: false,
  });
  return (ctx, next) => (isForPrograms(ctx.path) ? allow(ctx, next) : next());
}
