import { PERSONAL_TOKEN_CLIENT } from '@gatehouse/shared';
import type { Standing } from '../../../access/policy/standings.ts';
import { serverName } from '../../../access/resources/resource.ts';
import { shortClientId } from '../../../platform/database/short-ids.ts';
import { type Html, html } from '../../page/layout.ts';
import { when as relativeTime } from '../../page/when.ts';
import type { Visit } from './visit.ts';

export function when(time: number | string | undefined): Html {
  return time === undefined ? html`<span class="fine">Never</span>` : relativeTime(time);
}

export function personLink({ href }: Visit, id: string, name: string): Html {
  return html`<a href="${href('/people/show', { id })}"><bdi>${name}</bdi></a>`;
}

/** A client chooses its own name, so its host or id always stands beside it. */
export function clientLink({ href }: Visit, id: string, name: string): Html {
  const page =
    id === PERSONAL_TOKEN_CLIENT ? href('/connections', { client: id }) : href('/clients/show', { id });
  return html`<a href="${page}"><bdi>${name || 'Unnamed client'}</bdi></a>
    <small title="${id}">${shortClientId(id)}</small>`;
}

/** A resource by its name, the scopes that hold there, and those that are withheld. */
export function access(
  { settings }: Visit,
  { resource, scopes, withheld }: Standing & { resource: string },
): Html {
  const name = serverName(settings.resources, resource);
  const lost = [...Map.groupBy(withheld, ({ reason }) => reason)].map(
    ([reason, some]) =>
      html`<small>${some.map(({ scope }) => scopeTag(scope, false))}<bdi>${reason}</bdi></small>`,
  );
  return html`<div class="access"><span title="${resource}">${name}</span>
    ${scopes.map((scope) => scopeTag(scope, true))}${lost}</div>`;
}

export function scopeTag(scope: string, holds: boolean): Html {
  return holds
    ? html`<code class="scope">${scope}</code> `
    : html`<span class="scope withheld"><s>${scope}</s> withheld</span> `;
}
