import { Readable } from 'node:stream';
import { OperatorError } from '@gatehouse/shared';
import { Router } from '@koa/router';
import type { Context, Middleware } from 'koa';
import type { Session } from '../../identity/sessions/session.ts';
import { PATHS } from '../../platform/http/paths.ts';
import { Refusal } from '../../platform/http/refusal.ts';
import { AdvisedError } from '../../platform/text/advice.ts';
import { html } from '../page/layout.ts';
import type { SignedInPages } from '../sign-in/signed-in-pages.ts';
import { serveDialog } from './dialogs.ts';
import { show } from './frame.ts';
import type { Parameters, Section, Visit } from './parts/visit.ts';

/** The console's routes. Every one of them is behind the gate. */
export class Console {
  readonly router = new Router({ prefix: PATHS.admin });
  readonly #gated: Gate;

  constructor(pages: SignedInPages, settings: Visit['settings']) {
    this.#gated = administratorsOnly(pages, settings);
  }

  add<Uses>({ pages = {}, dialogs = {}, downloads = {} }: Section<Uses>, uses: Uses): this {
    for (const [path, page] of Object.entries(pages)) {
      const serve = this.#gated(async (visit) => show(visit, await page(visit, uses)));
      this.router.get(path, serve);
    }
    for (const [path, open] of Object.entries(dialogs)) {
      const serve = this.#gated(async (visit) => serveDialog(visit, await open(visit, uses)));
      this.router.get(path, serve).post(path, serve);
    }
    for (const [path, open] of Object.entries(downloads)) {
      const serve = this.#gated(async (visit) => {
        const { name, type, lines } = await open(visit, uses);
        visit.ctx.attachment(name);
        visit.ctx.type = type;
        visit.ctx.body = Readable.from(lines, { objectMode: false });
      });
      this.router.get(path, serve);
    }
    return this;
  }
}

type Gate = (handle: (visit: Visit) => Promise<void>) => Middleware;

const NEEDS = { purpose: html`Sign in to manage this service.`, permit: requireAdministrator };

/** The only source of a `Visit`, so no page of the console can be served to anyone else. */
function administratorsOnly(pages: SignedInPages, settings: Visit['settings']): Gate {
  return (handle) =>
    pages.route(NEEDS, async (signedIn) => {
      const { ctx } = signedIn;
      const visit: Visit = {
        ...signedIn,
        settings,
        path: ctx.path.slice(PATHS.admin.length).toLowerCase() || '/',
        query: parametersOf(ctx),
        href: (path, query) => addressOf(`${ctx.mountPath}${PATHS.admin}`, path, query),
      };
      await handle(visit).catch((error) => explain(visit, error));
    });
}

function parametersOf({ querystring }: Context): Parameters {
  const pairs = [...new URLSearchParams(querystring)];
  if (pairs.some(([, value]) => value.includes('\0'))) {
    throw new Refusal(400, 'invalid_request', 'The address holds a NUL character.');
  }
  return Object.fromEntries(pairs.map(([name, value]) => [name, value.trim()]));
}

function addressOf(root: string, path: string, query: Parameters = {}): string {
  const given = Object.entries(query).filter((pair): pair is [string, string] => pair[1] !== undefined);
  const search = given.length > 0 ? `?${new URLSearchParams(given)}` : '';
  return `${root}${path === '/' ? '' : path}${search}`;
}

function requireAdministrator({ account: { admin, name } }: Session): void {
  if (admin) return;
  throw new Refusal(403, 'access_denied', `You are signed in as ${name}, who is not an administrator.`, {
    title: 'For administrators only',
    advice: 'Ask an administrator for access, or sign out on your account page and use another account.',
  });
}

function explain({ href }: Visit, error: unknown): never {
  if (error instanceof AdvisedError) {
    const { label, path, query } = error.remedy;
    const link = { label, href: href(path, query) };
    throw new Refusal(400, 'invalid_request', error.fault, { advice: 'Nothing was changed.', link });
  }
  if (!(error instanceof OperatorError)) throw error;
  throw new Refusal(400, 'invalid_request', error.message, { advice: 'Go back and reload the page.' });
}
