import type { Context } from 'koa';
import type { Database } from '../../platform/database/database.ts';
import { ShortLivedRecords } from '../../platform/database/short-lived-records.ts';
import { goTo, PATHS } from '../../platform/http/paths.ts';
import { randomId } from '../../platform/keys/random-token.ts';
import type { Sealer } from '../../platform/keys/sealer.ts';
import { browserOf } from './forms.ts';

const KEPT_SECONDS = 10 * 60;

export interface ResultOptions {
  /** The page holds a secret, so it is shown only once. */
  secret: boolean;
  /** Our own path to offer when the page is no longer kept. */
  next: string;
}

export type Results = ReturnType<typeof createResults>;

/**
 * Pages that say what a form did. Each is shown after a redirect, so that reloading it repeats nothing.
 * It waits in the database, sealed, for one person in one browser, so its address is no secret.
 */
export function createResults(db: Database, sealer: Sealer) {
  const stored = new ShortLivedRecords<{ sealed: string; secret: boolean }>(db, 'result page');

  /** Puts a redirect in place of the page that has been rendered. */
  async function redirect(ctx: Context, accountId: string, { secret, next }: ResultOptions): Promise<void> {
    const id = randomId();
    const sealed = await sealer.seal(String(ctx.body));
    await stored.add(keyOf(ctx, accountId, id), { sealed, secret }, KEPT_SECONDS);
    goTo(ctx, `${PATHS.result}/${id}?${new URLSearchParams({ next })}`);
  }

  /** The page's markup, if it is still kept. */
  async function take(ctx: Context, accountId: string, id: string): Promise<string | undefined> {
    const key = keyOf(ctx, accountId, id);
    const found = await stored.find(key);
    if (!found || (found.secret && !(await stored.remove(key)))) return undefined;
    return sealer.unseal(found.sealed);
  }

  return { redirect, take };
}

function keyOf(ctx: Context, accountId: string, id: string): string {
  return JSON.stringify([id, accountId, browserOf(ctx)]);
}
