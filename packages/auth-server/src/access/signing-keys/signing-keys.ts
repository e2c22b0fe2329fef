import { exportJWK, generateKeyPair, type JWK } from 'jose';
import type { AuditLog } from '../../platform/audit/audit-log.ts';
import type { Database } from '../../platform/database/database.ts';
import { type Prepared, prepare } from '../../platform/database/prepared.ts';
import type { Tables } from '../../platform/database/tables.ts';
import { SIGNING_ALGORITHMS, type SigningAlgorithm } from '../../platform/keys/algorithms.ts';
import { randomId } from '../../platform/keys/random-token.ts';
import type { Sealer } from '../../platform/keys/sealer.ts';
import { AdvisedError, LISTS } from '../../platform/text/advice.ts';
import { HOUR_MS } from '../../platform/time/durations.ts';
import type { Revocations } from '../revocation/revocations.ts';

/** A retired key stays published for longer than any token can last. */
const RETIRED_MS = 25 * HOUR_MS;

type Row = Tables['signing_keys'];

export interface SigningKey {
  id: string;
  algorithm: SigningAlgorithm;
  /** A `next` key is published before it signs, so that even a verifier with a long cache knows it in time. */
  state: Row['state'];
  /** When it entered that state. */
  since: number;
}

/** What an administrator may do. None of it gives a private key. */
export type Keys = Pick<SigningKeys, 'makeIfMissing' | 'list' | 'rotate' | 'withdraw'>;

export type SigningKeys = ReturnType<typeof createSigningKeys>;

/** The private keys that sign tokens, encrypted at rest. Each algorithm has a current key and a next one. */
export function createSigningKeys(db: Database, audit: AuditLog, revocations: Revocations, sealer: Sealer) {
  const idRows: Prepared<object, { id: string }> = prepare(db, (queries) =>
    queries.selectFrom('signing_keys').select('id').orderBy('state').orderBy('id'),
  );

  /** Whether `load` would still give these keys, in this order. */
  async function areStill(loaded: JWK[]): Promise<boolean> {
    const rows = await idRows({});
    return rows.length === loaded.length && rows.every(({ id }, index) => id === loaded[index]?.kid);
  }

  /** Current keys come first, which is how oidc-provider knows to sign with them. */
  async function list(): Promise<SigningKey[]> {
    return (await allRows()).map(({ id, algorithm, state, since }) => ({ id, algorithm, state, since }));
  }

  /** A command may run before any server has made them. */
  async function makeIfMissing(): Promise<void> {
    if ((await allRows()).length === 0) await change(async () => {});
  }

  /** The private keys, in the order of `list`. The first use makes them. */
  async function load(): Promise<JWK[]> {
    await makeIfMissing();
    const rows = await allRows();
    return Promise.all(rows.map(async ({ sealed }) => JSON.parse(await sealer.unseal(sealed))));
  }

  /** Retires the current keys. Their tokens stay valid. With `olderThanMs`, only if they have signed that long. */
  async function rotate(olderThanMs?: number): Promise<void> {
    const isDue = async (): Promise<boolean> =>
      olderThanMs === undefined ||
      (await allRows()).some(({ state, since }) => state === 'current' && Date.now() - since >= olderThanMs);
    if (!(await isDue())) return;
    await change(async () => {
      if (!(await isDue())) return; // Another process was quicker.
      for (const { id, state } of await allRows()) if (state === 'current') await enter(id, 'retired');
      await audit.record({ type: 'keys.rotated' });
    });
  }

  /** For a leak: guards refuse the keys' tokens at once. Clients refresh, and nobody is signed out. */
  function withdraw(ids: string[] | 'all'): Promise<void> {
    return change(async () => {
      for (const id of new Set(ids === 'all' ? (await list()).map(({ id }) => id) : ids)) {
        if (!(await db.delete('signing_keys', { id })))
          throw new AdvisedError(`No key has the id "${id}".`, LISTS.keys);
        await revocations.add({ type: 'key', id }, Date.now() + RETIRED_MS);
        await audit.record({ type: 'key.withdrawn', details: { kid: id } });
      }
    });
  }

  /** Applies a change, then fills the places that it left. Keys are slow to make, so spares are made first. */
  async function change(act: () => Promise<void>): Promise<void> {
    const spares = await Promise.all(
      [...SIGNING_ALGORITHMS, ...SIGNING_ALGORITHMS].map((name) => generate(name)),
    );
    await db.write(async (queries) => {
      await act();
      for (const spare of spares) {
        const rows = (await allRows()).filter(({ algorithm }) => algorithm === spare.algorithm);
        const [current, next] = ['current', 'next'].map((state) => rows.find((row) => row.state === state));
        if (current && next) continue;
        await queries.insertInto('signing_keys').values(spare).execute();
        if (!current) await enter((next ?? spare).id, 'current');
      }
    });
  }

  async function generate(algorithm: SigningAlgorithm): Promise<Row> {
    const { privateKey } = await generateKeyPair(algorithm, { extractable: true });
    const id = randomId();
    const jwk = { ...(await exportJWK(privateKey)), kid: id, alg: algorithm, use: 'sig' };
    const sealed = await sealer.seal(JSON.stringify(jwk));
    return { id, algorithm, sealed, state: 'next', since: Date.now(), expires_at: null };
  }

  async function enter(id: string, state: Row['state']): Promise<void> {
    const expires_at = state === 'retired' ? Date.now() + RETIRED_MS : null;
    await db.update('signing_keys', { id }, { state, since: Date.now(), expires_at });
  }

  function allRows(): Promise<Row[]> {
    return db.read.selectFrom('signing_keys').selectAll().orderBy('state').orderBy('id').execute();
  }

  return { idRows, areStill, list, makeIfMissing, load, rotate, withdraw };
}
