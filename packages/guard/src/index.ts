/**
 * The resource server's half of MCP authorization.
 *
 * ```ts
 * const mcp = protectMcpServer({
 *   resource: 'http://127.0.0.1:9003/mcp',
 *   issuer: 'http://127.0.0.1:9000',
 *   server: createNotesServer,
 *   tools: { add_note: [{ type: 'oauth2', scopes: ['notes:write'] }] },
 * });
 * createServer(nodeListener(mcp)).listen(9003, '127.0.0.1');
 * ```
 *
 * `createGuard` is the same check with no SDK server behind it. `registerTool` serves a tool from
 * `defineTool` where there is no OAuth, as over stdio.
 */
export type { ApproveRule, SecurityScheme } from '@gatehouse/shared';
export type { Approvals } from './approvals/approvals.ts';
export { ListedTools } from './approvals/listed-tools.ts';
export { holdRules } from './approvals/rules.ts';
export { handleNegotiated } from './core/accept.ts';
export type { Admitted, Next, Peer } from './core/admitted.ts';
export { type FollowedIssuer, followIssuer } from './core/followed-issuer.ts';
export { createGuard, type Guard, type GuardParts } from './core/guard.ts';
export type { Router, Visit, Visitors } from './core/visitors.ts';
export { ExchangeError } from './exchange/exchange-error.ts';
export type { TokenFor } from './exchange/exchanger.ts';
export type { LinkedCredential, LinkedFor } from './linked/linked-credential.ts';
export { needsNoRule } from './messages/message.ts';
export { expressMiddleware, honoMiddleware, koaMiddleware } from './mount/middleware.ts';
export { type ListenerOptions, nodeListener } from './mount/node-listener.ts';
export { NeedsPerson } from './pages/needs-person.ts';
export { waitForPerson, withoutPageAnswers } from './pages/page-answers.ts';
export { pageSender, type SendToPage } from './pages/send-to-page.ts';
export { type Authorizer, authorizerFrom } from './policy/authorizer.ts';
export type { Access, Decision, Operation, Rules } from './policy/decide.ts';
export { Refusal } from './policy/refusal.ts';
export { type AdmittedMessage, type AllowedOperation, accessOf, type CallRecord } from './policy/verdict.ts';
export { linkedFor, tokenFor } from './sdk/act-for-caller.ts';
export { callerOf } from './sdk/caller-of.ts';
export type { SchemesByName } from './sdk/declarations.ts';
export { type ProtectedMcpServer, type ProtectOptions, protectMcpServer } from './sdk/protect.ts';
export { defineTool, registerTool, type Tool, type ToolContext, type ToolDeclaration } from './sdk/tool.ts';
export { ServerApiClient, ServerApiOutage, ServerApiRefusal } from './server-api/client.ts';
export type {
  Credential,
  ExchangeOptions,
  GuardOptions,
  Logger,
} from './settings/options.ts';
export { type Caller, ownerKey } from './tokens/caller.ts';
