import { OperatorError, PERSONAL_TOKEN_CLIENT } from '@gatehouse/shared';
import type { Connections } from '../../access/connections/connections.ts';
import type { PersonalTokens } from '../../access/personal-tokens/personal-tokens.ts';
import { allowedScopes } from '../../access/policy/decide.ts';
import type { Policy } from '../../access/policy/policy.ts';
import type { Standings } from '../../access/policy/standings.ts';
import { needsDpop, resourceNamedBy } from '../../access/resources/resource.ts';
import type { Database } from '../../platform/database/database.ts';
import { type Resource, reachedBy } from '../../platform/settings/resource-settings.ts';
import type { Settings } from '../../platform/settings/settings.ts';
import { visibleName } from '../../platform/text/names.ts';
import { DAY_MS } from '../../platform/time/durations.ts';

export const DEFAULT_TOKEN_DAYS = 90;
export const MAX_TOKEN_DAYS = 366;

/** A personal token as someone asks for it. */
export interface WantedToken {
  name: string;
  resource: string;
  scopes: string[];
  days: number;
}

export interface MadeToken {
  /** It is not stored, so it can be shown only now. */
  token: string;
  /** Its connection's. */
  id: string;
  resource: string;
  scopes: string[];
  expiresAt: number;
}

/** A resource as far as a person may see it, and the scopes that a personal token of theirs can have there. */
export interface TokenOffer {
  resource: Resource;
  scopes: string[];
}

interface Needs {
  db: Database;
  connections: Connections;
  personalTokens: PersonalTokens;
  policy: Policy;
  standings: Standings;
  settings: Pick<Settings, 'resources'>;
}

export type TokenChanges = ReturnType<typeof createTokenChanges>;

/** Makes personal tokens, within what policy gives the person. They are listed and revoked as connections. */
export function createTokenChanges({ db, connections, personalTokens, policy, standings, settings }: Needs) {
  /** The combined address comes first. */
  async function offersTo(accountId: string): Promise<TokenOffer[]> {
    const holder = { accountId, clientId: PERSONAL_TOKEN_CLIENT };
    const judge = await standings.judgeOf([holder]);
    const offers: TokenOffer[] = [];
    for (const resource of settings.resources.toSorted((a, b) => Number(!a.members) - Number(!b.members))) {
      const permitted = await judge.policy.permitted(resource, holder);
      const scopes = permitted.filter((scope) => !needsDpop(resource, scope));
      if (scopes.length > 0) offers.push({ resource: reachedBy(resource, scopes), scopes });
    }
    return offers;
  }

  /** `makerId` is the account of whoever asks. The command line has none. */
  async function add(accountId: string, wanted: WantedToken, makerId?: string): Promise<MadeToken> {
    const name = visibleName('token', wanted.name);
    const { days } = wanted;
    if (!Number.isInteger(days) || days < 1 || days > MAX_TOKEN_DAYS)
      throw new OperatorError(`A token lasts a whole number of days, from 1 to ${MAX_TOKEN_DAYS}.`);
    const resource = resourceNamedBy(settings.resources, wanted.resource);
    if (!resource) {
      const urls = settings.resources.map(({ url }) => url);
      throw new OperatorError(`Name one of the resources: ${urls.join(', ')}.`);
    }
    const origin = makerId === accountId ? 'personal_token' : 'administrator';
    const expiresAt = Date.now() + days * DAY_MS;

    return db.write(async () => {
      const scopes = await checkedScopes(accountId, resource, wanted.scopes);
      const access = { accountId, resource: resource.url, scopes };
      const { token, connection } = await personalTokens.add({ ...access, origin, name, expiresAt });
      return { token, id: connection.id, resource: resource.url, scopes, expiresAt };
    });
  }

  /** A token with less than was asked for would fail later, in a script, so it is refused now. */
  async function checkedScopes(accountId: string, resource: Resource, wanted: string[]): Promise<string[]> {
    if (wanted.length === 0) throw new OperatorError('A token needs at least one permission.');
    const rulings = await policy.explain(resource, { accountId, clientId: PERSONAL_TOKEN_CLIENT });
    for (const scope of wanted) {
      const ruling = rulings.find((one) => one.scope === scope);
      if (!ruling) throw new OperatorError(`${resource.url} has no scope "${scope}".`);
      if (!ruling.allowed) throw new OperatorError(`The token cannot have ${scope}: ${ruling.reason}.`);
      if (needsDpop(resource, scope))
        throw new OperatorError(`The token cannot have ${scope}: its server has require_dpop.`);
    }
    return allowedScopes(rulings).filter((scope) => wanted.includes(scope));
  }

  async function revokeOwn(accountId: string, id: string): Promise<void> {
    const own = { id, account_id: accountId, client_id: PERSONAL_TOKEN_CLIENT };
    await connections.revoke(own, 'the person revoked it');
  }

  return { offersTo, add, revokeOwn };
}
