import { usesSecret } from '../../../access/clients/client.ts';
import {
  type AllClients,
  type ClientProfile,
  MOST_BROWSED,
} from '../../../operations/clients/all-clients.ts';
import type { ClientUse } from '../../../operations/clients/client-access.ts';
import type { AllConnections } from '../../../operations/connections/all-connections.ts';
import { WHILE_CUT_OFF } from '../../../operations/wording/wording.ts';
import { type Html, html } from '../../page/layout.ts';
import { badge, facts, linkButton, pagedTable, panel } from '../parts/blocks.ts';
import { connectionsPanel } from '../parts/connection-table.ts';
import { searchForm } from '../parts/fields.ts';
import { access, clientLink, when } from '../parts/values.ts';
import type { Section, View, Visit } from '../parts/visit.ts';

const SOURCE_BADGES = {
  document: badge('Metadata document', 'good'),
  preregistered: badge('Pre-registered'),
  dynamic: badge('Self-registered', 'warning'),
};

interface Uses {
  allClients: AllClients;
  allConnections: AllConnections;
}

export const clientPages: Section<Uses> = { pages: { '/clients': list, '/clients/show': oneClient } };

async function list(visit: Visit, { allClients }: Uses): Promise<View> {
  const { query, href } = visit;
  const clients = pagedTable(
    visit,
    await allClients.browse(query.q, { after: query.after }),
    {
      Client: ({ id, name }) => clientLink(visit, id, name),
      Kind: ({ source }) => SOURCE_BADGES[source],
      Access: (client) => allAccess(visit, client, client.use),
      Connections: ({ use }) =>
        use?.connections.toLocaleString('en') ?? `Over ${MOST_BROWSED.toLocaleString('en')}`,
      'Last token': ({ use }) => use && when(use.lastTokenAt),
      Actions: (client) => {
        const isConnected = client.use?.connections !== 0;
        return switches(visit, client, isConnected || (client.needsNoConsent && !client.cutOffAt));
      },
    },
    'No client has connected yet. Most need no setting up: give one the address of an MCP server.',
  );
  return {
    title: 'Clients',
    lead: 'The apps that people have connected, and what each can do.',
    actions: linkButton('Add a client', href('/clients/add'), 'primary'),
    content: html`${searchForm(visit, [{ label: 'Search', name: 'q', hint: 'Name or client id' }])}${clients}`,
  };
}

async function oneClient(visit: Visit, { allClients, allConnections }: Uses): Promise<View> {
  const { query, href } = visit;
  const client = await allClients.existing(query.id ?? '');
  const { id, registration } = client;
  const details = facts({
    'Client id': html`<code>${id}</code>`,
    Access: allAccess(visit, client, client),
    'Cut off': !!client.cutOffAt && html`${when(client.cutOffAt)}. ${WHILE_CUT_OFF}`,
    Connections: client.connections.toLocaleString('en'),
    'Last token': when(client.lastTokenAt),
    'Redirect URIs': !!registration?.redirectUris.length && lines(registration.redirectUris),
    Grants: !!registration?.grantTypes.length && lines(registration.grantTypes),
    Authentication: registration && lines([registration.authMethod]),
    Keys: registration?.jwksUri,
    Added: registration && when(registration.createdAt),
  });
  const hasSecret = registration && usesSecret(registration.authMethod);
  return {
    title: client.name || 'Unnamed client',
    lead: SOURCE_BADGES[client.source],
    actions: html`
      ${linkButton('History', href('/activity', { client: id }))}
      ${switches(visit, client, !client.cutOffAt || client.connections > 0)}
      ${registration && linkButton('Remove', href('/clients/remove', { id }), 'danger')}`,
    content: html`
      ${panel(details, 'Details', hasSecret && linkButton('New secret', href('/clients/secret', { id })))}
      ${await connectionsPanel(visit, allConnections, { client: id })}`,
  };
}

/** People may have allowed a client again since it was cut off, so it can need both. */
function switches({ href }: Visit, { id, cutOffAt }: ClientProfile, mayHaveAccess: boolean): Html {
  return html`${cutOffAt && linkButton('Let back', href('/clients/let-back', { id }))}
    ${mayHaveAccess && linkButton('Cut off', href('/clients/cut-off', { id }), 'danger')}`;
}

function allAccess(visit: Visit, { id, cutOffAt }: ClientProfile, use: ClientUse | undefined): Html {
  if (use?.access.length === 0 && !cutOffAt) return html`<span class="fine">None</span>`;
  const held = use?.access.map((one) => access(visit, one));
  return html`${cutOffAt && badge('Cut off', 'danger')}${held ?? linkButton('See its access', visit.href('/clients/show', { id }))}`;
}

function lines(values: string[]): Html[] {
  return values.map((value) => html`<div><code><bdi>${value}</bdi></code></div>`);
}
