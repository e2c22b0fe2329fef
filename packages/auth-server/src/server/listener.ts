import type { IncomingMessage, RequestListener } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import { endOfTurn } from '@gatehouse/shared';
import type { Logger } from 'pino';
import { answerOutdated, type FormatWatch } from '../platform/database/format-watch.ts';
import { warnOf } from '../platform/log/warn-of.ts';
import type { Reloader } from './reloader.ts';

const GET_WAITS_MS = 1000;

/** Gives each request to the app that is right for the database as it is now. */
export function createListener(reloader: Reloader, format: FormatWatch, logger: Logger): RequestListener {
  let nextKeyCheck: Promise<void> | undefined;

  /** Requests that arrive together share one check, and so go on in step, which costs each far less. */
  function keysChecked(): Promise<void> {
    nextKeyCheck ??= endOfTurn().then(() => {
      nextKeyCheck = undefined;
      return reloader.followKeys().catch(warnOf(logger, 'could not check the keys'));
    });
    return nextKeyCheck;
  }

  /** Only a POST signs, so the metadata and the keys are served although the database hangs. */
  async function databaseCheckedFor({ method, url }: IncomingMessage): Promise<void> {
    const look =
      format.isDue && format.look().catch(warnOf(logger, 'could not check the format of the database'));
    if (method !== 'POST' && url?.endsWith('/healthz')) return;
    const check = look ? Promise.all([look, keysChecked()]) : keysChecked();
    await (method === 'GET' ? Promise.race([check, delay(GET_WAITS_MS, null, { ref: false })]) : check);
  }

  return async (request, response) => {
    if (!format.isOutdated) await databaseCheckedFor(request);
    if (format.isOutdated) return answerOutdated(response);
    const { listener, settings } = reloader.current;
    await listener(request, response);
    // A request that outlived its settings may have been given a token or a session that the new ones forbid.
    const mayHaveIssued = response.statusCode === (request.method === 'POST' ? 200 : 303);
    if (mayHaveIssued && settings !== reloader.current.settings) reloader.lookAgain();
  };
}
