import type { Router } from '@koa/router';
import { createApprovalViews } from '../../operations/approvals/approval-views.ts';
import { createOwnApprovals } from '../../operations/approvals/own-approvals.ts';
import { createOwnAccess } from '../../operations/own-account/own-access.ts';
import { createOwnConnections } from '../../operations/own-account/own-connections.ts';
import { createOwnCredentials } from '../../operations/own-account/own-credentials.ts';
import { accessRoutes } from '../../web/account/access-routes.ts';
import { accountRoutes } from '../../web/account/account-routes.ts';
import { activityRoutes } from '../../web/account/activity-page.ts';
import { credentialForms } from '../../web/account/credential-pages.ts';
import { credentialRoutes } from '../../web/account/credential-routes.ts';
import { appForm, passkeyForm } from '../../web/account/enrolment-forms.ts';
import { tokenRoutes } from '../../web/account/token-routes.ts';
import { approvalRoutes } from '../../web/approvals/approval-routes.ts';
import type { Web } from './web.ts';

export function wireAccount(below: Web): Router {
  const { signedInPages: pages, passkeys, db } = below;
  const own = createOwnCredentials(below);
  const forms = [
    ...credentialForms(own),
    passkeyForm(own, passkeys, (cause) => db.engine.isOutage(cause), below.logger),
    appForm(own, below.authenticatorApps, below.vault.browsers),
  ];
  const parts = {
    ...below,
    ownAccess: createOwnAccess(below),
    ownConnections: createOwnConnections(below),
    approvalViews: createApprovalViews(below),
    ownApprovals: createOwnApprovals(below),
  };

  return accountRoutes(parts).use(
    approvalRoutes(parts).routes(),
    accessRoutes(pages, parts.ownAccess, below.toolCatalog).routes(),
    activityRoutes(pages, below.timeline, below.settings.resources).routes(),
    tokenRoutes(pages, below.tokenChanges).routes(),
    credentialRoutes(pages, below.browserSessions, forms).routes(),
  );
}
