import type { Router } from '@koa/router';
import type { OAuthService } from '../../identity/services/oauth-service.ts';
import { createLinking } from '../../operations/linked-accounts/linking.ts';
import { clientDocumentRoutes } from '../../web/linked-accounts/client-document-routes.ts';
import { linkingRoutes } from '../../web/linked-accounts/linking-routes.ts';
import type { Layers } from './layers.ts';

export function wireLinking(below: Layers): Router {
  function oauthServiceOf(name: string): OAuthService | undefined {
    const oauth = below.settings.linked_accounts.get(name)?.oauth;
    return oauth && below.oauthServices.of(name, oauth);
  }
  const linking = createLinking({ ...below, oauthServiceOf, unfinished: below.limits.linkings });
  return linkingRoutes({ ...below, linking }).use(clientDocumentRoutes(oauthServiceOf).routes());
}
