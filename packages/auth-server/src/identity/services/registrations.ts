import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from '../../platform/database/database.ts';
import { tokenHash } from '../../platform/keys/random-token.ts';
import type { Sealer } from '../../platform/keys/sealer.ts';
import type { ServiceClient } from './oauth-service.ts';

export const REGISTRATION_TIMEOUT_MS = 10_000;
const CLAIM_MS = REGISTRATION_TIMEOUT_MS + 2000;
const WAIT_MS = 100;
const TABLE = 'service_registrations';

interface Kept {
  client?: ServiceClient;
  /** Somebody is registering, unless they have died. */
  claimedUntil?: number;
}

export type Registrations = ReturnType<typeof createRegistrations>;

/** Which client Gatehouse is at which service. */
export function createRegistrations(db: Database, sealer: Sealer) {
  /** The client kept under this key, unless it is forgotten. Of all who find none, on any replica, one registers. */
  async function findOrRegister(
    key: unknown[],
    isForgotten: (client: ServiceClient) => Promise<boolean>,
    register: () => Promise<ServiceClient>,
  ): Promise<ServiceClient> {
    const id = tokenHash(JSON.stringify(key));
    for (;;) {
      const row = await db.find(TABLE, { id });
      const { client, claimedUntil = 0 }: Kept = row ? JSON.parse(await sealer.unseal(row.sealed)) : {};
      if (client && !(await isForgotten(client))) return client;
      if (claimedUntil > Date.now()) {
        await sleep(WAIT_MS);
        continue;
      }
      const claim = { id, sealed: await seal({ claimedUntil: Date.now() + CLAIM_MS }) };
      const isOurs = await (row ? db.update(TABLE, row, claim) : db.insertIfNew(TABLE, claim));
      if (!isOurs) continue;
      const registered = await register().catch(async (error) => {
        await db.delete(TABLE, claim);
        throw error;
      });
      await db.update(TABLE, claim, { sealed: await seal({ client: registered }) });
      return registered;
    }
  }

  /** The issuer that was first seen under this key, which is `issuer` if none was. */
  async function firstIssuer(key: unknown[], issuer: string): Promise<string> {
    const id = tokenHash(JSON.stringify(key));
    await db.insertIfNew(TABLE, { id, sealed: await sealer.seal(issuer) });
    const row = await db.find(TABLE, { id });
    return row ? sealer.unseal(row.sealed) : issuer;
  }

  function seal(kept: Kept): Promise<string> {
    return sealer.seal(JSON.stringify(kept));
  }

  return { findOrRegister, firstIssuer };
}
