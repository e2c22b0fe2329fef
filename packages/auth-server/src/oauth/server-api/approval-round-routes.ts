import type { Round } from '@gatehouse/shared';
import { APPROVAL_MINUTES, APPROVAL_ROUNDS_PATH, type RoundRequest } from '@gatehouse/shared';
import { Router } from '@koa/router';
import type { Context } from 'koa';
import type { Database } from '../../platform/database/database.ts';
import { PATHS } from '../../platform/http/paths.ts';
import type { Sealer } from '../../platform/keys/sealer.ts';
import { createSealedRecords } from '../../platform/vault/sealed-records.ts';
import { readRoundToKeep, readRoundToTake } from './bodies.ts';
import type { Callers } from './callers.ts';

/** A server leaves an approved call here while its client gathers input, and one of its replicas takes it up once. */
export function approvalRoundRoutes(callers: Callers, db: Database, sealer: Sealer): Router {
  const rounds = createSealedRecords<Round>(db, sealer, 'approval round');
  const idOf = (ctx: Context, { resource, key }: RoundRequest): string =>
    `${callers.resourceOf(ctx, resource).url} ${key}`;

  return new Router({ prefix: PATHS.serverApi })
    .post(`${APPROVAL_ROUNDS_PATH}/keep`, callers.anyServer, async (ctx) => {
      const request = await readRoundToKeep(ctx);
      await rounds.add(idOf(ctx, request), request.round, APPROVAL_MINUTES * 60);
      ctx.body = {};
    })
    .post(`${APPROVAL_ROUNDS_PATH}/take`, callers.anyServer, async (ctx) => {
      ctx.body = { round: await rounds.take(idOf(ctx, await readRoundToTake(ctx))) };
    });
}
