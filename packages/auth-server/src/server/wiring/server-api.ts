import type { Router } from '@koa/router';
import { activityRoutes } from '../../oauth/server-api/activity-routes.ts';
import { approvalRoundRoutes } from '../../oauth/server-api/approval-round-routes.ts';
import { approvalRoutes } from '../../oauth/server-api/approval-routes.ts';
import { linkedAccountRoutes } from '../../oauth/server-api/linked-account-routes.ts';
import { serverRoutes } from '../../oauth/server-api/server-routes.ts';
import { createSubjectTokens } from '../../oauth/server-api/subject-tokens.ts';
import { approvalAsker } from '../../operations/approvals/ask-approval.ts';
import type { Layers } from './layers.ts';

/** The API for servers: one router for each thing that it carries. */
export function wireServerApi(layers: Layers): Router[] {
  const parts = {
    ...layers,
    subjectTokens: createSubjectTokens(layers),
    askApproval: approvalAsker(layers),
    isShuttingDown: (): boolean => layers.feedWatcher.released,
  };
  return [
    activityRoutes(parts),
    approvalRoundRoutes(parts.callers, parts.db, parts.vault.sealer),
    linkedAccountRoutes(parts),
    approvalRoutes(parts),
    serverRoutes(parts),
  ];
}
