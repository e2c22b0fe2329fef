import type { Router } from '@koa/router';
import { Console } from '../../web/console/console.ts';
import { accessSection } from '../../web/console/sections/access.ts';
import { activitySection } from '../../web/console/sections/activity.ts';
import { auditSection } from '../../web/console/sections/audit.ts';
import { callSection } from '../../web/console/sections/call.ts';
import { clientDialogs } from '../../web/console/sections/client-dialogs.ts';
import { clientPages } from '../../web/console/sections/clients.ts';
import { connectionsSection } from '../../web/console/sections/connections.ts';
import { explainSection } from '../../web/console/sections/explain.ts';
import { groupsSection } from '../../web/console/sections/groups.ts';
import { keysSection } from '../../web/console/sections/keys.ts';
import { linkDialogs } from '../../web/console/sections/link-dialogs.ts';
import { linkedAccountsSection } from '../../web/console/sections/linked-accounts.ts';
import { overviewSection } from '../../web/console/sections/overview.ts';
import { peoplePages } from '../../web/console/sections/people.ts';
import { personDialogs } from '../../web/console/sections/person-dialogs.ts';
import { resourcesSection } from '../../web/console/sections/resources.ts';
import { reviewDialog } from '../../web/console/sections/review-dialog.ts';
import { serversSection } from '../../web/console/sections/servers.ts';
import { tokenDialog } from '../../web/console/sections/token-dialog.ts';
import type { SignedInPages } from '../../web/sign-in/signed-in-pages.ts';
import type { Operations } from './operations.ts';

export function wireConsole(below: Operations, pages: SignedInPages): Router {
  const { people, accountChanges, linkIssuer, signIns, allGroups, losses } = below;
  const { allClients, clientChanges, allConnections, allLinkedAccounts, rejectedSettings } = below;
  return new Console(pages, below.settings)
    .add(overviewSection, { statusReport: below.statusReport, activityCounts: below.activityCounts })
    .add(activitySection, { timeline: below.timeline, people })
    .add(callSection, below.timeline)
    .add(peoplePages, { people, allGroups, signIns, allConnections, allLinkedAccounts })
    .add(personDialogs, { people, accountChanges, signIns, losses })
    .add(linkDialogs, { people, linkIssuer })
    .add(tokenDialog, { people, tokenChanges: below.tokenChanges })
    .add(groupsSection, { allGroups, people, losses })
    .add(clientPages, { allClients, allConnections })
    .add(clientDialogs, { allClients, allConnections, clientChanges, losses })
    .add(serversSection, { allServers: below.allServers, allConnections })
    .add(reviewDialog, below.reviews)
    .add(resourcesSection, { allConnections, rejectedSettings })
    .add(accessSection, below.whoCan)
    .add(explainSection, below.explain)
    .add(connectionsSection, allConnections)
    .add(linkedAccountsSection, allLinkedAccounts)
    .add(keysSection, below.keys)
    .add(auditSection, below.auditSearch).router;
}
