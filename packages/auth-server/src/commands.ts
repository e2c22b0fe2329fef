// What the commands use. Nothing here loads koa, oidc-provider or the MCP client.

export type { ActivityEntry, GapEntry } from './access/activity/activity-search.ts';
export type { ActivityFilter } from './access/activity/filter.ts';
export { standardMetadata } from './access/clients/client-metadata.ts';
export { defaultResource } from './access/resources/resource.ts';
export type { Keys } from './access/signing-keys/signing-keys.ts';
export type { Account } from './identity/accounts/account.ts';
export type { AccountDetails } from './identity/accounts/accounts.ts';
export type { IssuedLink } from './identity/accounts/links.ts';
export type { ClientSummary } from './operations/clients/all-clients.ts';
export type { Preregistration } from './operations/clients/client-changes.ts';
export type { ConnectionFilter } from './operations/connections/connection-search.ts';
export type { AccountChanges } from './operations/people/account-changes.ts';
export type { People } from './operations/people/people.ts';
export { DEFAULT_TOKEN_DAYS } from './operations/personal-tokens/token-changes.ts';
export type { Explanation, Question } from './operations/policy/explain.ts';
export {
  AWAITS_FIRST_ACCOUNT,
  LISTED_AS_PEOPLE,
  type ShownDifference,
  UPSTREAM_CHANGED,
} from './operations/servers/reviews.ts';
export { loadSettings } from './operations/settings/load-settings.ts';
export type { Status } from './operations/status/status.ts';
export * from './operations/wording/wording.ts';
export type { AuditFilter } from './platform/audit/audit-search.ts';
export { allOf, type Paged, type Paging } from './platform/database/paging.ts';
export { PATHS } from './platform/http/paths.ts';
export { randomToken } from './platform/keys/random-token.ts';
export { databaseFile } from './platform/open-database.ts';
export type { Settings } from './platform/settings/settings.ts';
export { type CommandOperations, restoreBackup, withOperations } from './server/command-line.ts';
