import type { LinkedAccountView } from '../../../access/linked-accounts/linked-account-lists.ts';
import { serverName } from '../../../access/resources/resource.ts';
import type { AllLinkedAccounts } from '../../../operations/linked-accounts/all-linked-accounts.ts';
import { stateBadge } from '../../linked-accounts/linked-facts.ts';
import { type Html, html } from '../../page/layout.ts';
import { type Columns, linkButton, panel, table } from './blocks.ts';
import { personLink, when } from './values.ts';
import type { Visit } from './visit.ts';

type Heading = 'Person' | 'Service' | 'State' | 'Linked' | 'Last used' | 'Actions';

/** `from` says which page unlinking leads back to, if not the list. */
export function linkedAccountColumns(visit: Visit, from?: 'person'): Columns<LinkedAccountView, Heading> {
  const { href, settings } = visit;
  return {
    Person: ({ accountId, accountName }) => personLink(visit, accountId, accountName),
    Service: ({ name }) => settings.linked_accounts.get(name)?.name ?? name,
    State: stateBadge,
    Linked: ({ linkedAt }) => when(linkedAt),
    'Last used': ({ uses }) =>
      uses.length === 0
        ? when(undefined)
        : uses.map(
            ({ resource, lastUsedAt }) =>
              html`<div>${serverName(settings.resources, resource)}, ${when(lastUsedAt)}</div>`,
          ),
    Actions: ({ accountId: person, name: service }) =>
      linkButton('Unlink', href('/linked-accounts/unlink', { person, service, from }), 'danger'),
  };
}

/** For a person's own page. Nothing, where the settings have no service. */
export async function linkedAccountsPanel(
  visit: Visit,
  allLinkedAccounts: AllLinkedAccounts,
  accountId: string,
): Promise<Html | undefined> {
  const { size } = visit.settings.linked_accounts;
  if (size === 0) return undefined;
  const { items } = await allLinkedAccounts.search({ accountId }, { size });
  const { Person: _, ...columns } = linkedAccountColumns(visit, 'person');
  return panel(table(items, columns, 'They have linked none.'), 'Linked accounts');
}
