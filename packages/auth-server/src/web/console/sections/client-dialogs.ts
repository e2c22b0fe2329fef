import type { AllClients, ClientProfile } from '../../../operations/clients/all-clients.ts';
import type { ClientChanges } from '../../../operations/clients/client-changes.ts';
import type { AllConnections } from '../../../operations/connections/all-connections.ts';
import type { Losses } from '../../../operations/losses/losses.ts';
import { counted, WHILE_CUT_OFF } from '../../../operations/wording/wording.ts';
import { type Html, html } from '../../page/layout.ts';
import { facts, shownOnce } from '../parts/blocks.ts';
import { checkbox, textField } from '../parts/fields.ts';
import { lossNotices } from '../parts/notices.ts';
import type { Dialog, Handler, Outcome, Section, Visit } from '../parts/visit.ts';

interface Uses {
  allClients: AllClients;
  allConnections: AllConnections;
  clientChanges: ClientChanges;
  losses: Losses;
}

const dialogs: Section<Uses>['dialogs'] = {
  '/clients/add': add,

  '/clients/secret': aboutClient(({ id, name }, visit, { clientChanges }) => ({
    title: `New secret for ${name}?`,
    explanation:
      'The old secret stops working at once, and so do the tokens that it got as a machine, by exchange or by assertion. Connections that people allowed stay.',
    button: 'Replace secret',
    destructive: true,
    fresh: true,
    perform: async () => reveal(visit, `New secret for ${name}`, id, await clientChanges.replaceSecret(id)),
  })),

  '/clients/cut-off': aboutClient((client, { href }, { clientChanges }) => ({
    title: `Cut off ${client.name}?`,
    explanation: html`Its connections end, and each person who allowed it must do so again.
      ${client.needsNoConsent && WHILE_CUT_OFF}
      ${client.source !== 'preregistered' && html`To keep it out for good, also list its host under <code>clients.blocked_hosts</code> in the settings.`}`,
    button: 'Cut off',
    destructive: true,
    async perform() {
      const ended = counted(await clientChanges.cutOff(client), 'connection');
      return { notice: `Cut off ${client.name}, and revoked ${ended}.`, next: href('/clients') };
    },
  })),

  '/clients/let-back': aboutClient((client, { href }, { clientChanges }) => ({
    title: `Let ${client.name} back?`,
    explanation: html`It can again get the tokens that the settings give it. The connections that ended stay ended.
      ${client.registration?.secretHash && 'If its secret has leaked, replace that first.'}`,
    button: 'Let back',
    fresh: true,
    async perform() {
      await clientChanges.letBack(client);
      return { notice: `Let ${client.name} back.`, next: href('/clients') };
    },
  })),

  '/clients/remove': aboutClient(({ id, name }, { href }, { clientChanges, losses }) => ({
    title: `Remove ${name}?`,
    explanation: 'Its connections end, and its client id stops working.',
    fields: () => lossNotices(losses.ofRemovingClient(id)),
    button: 'Remove',
    destructive: true,
    async perform() {
      await clientChanges.remove(id);
      return { notice: `Removed ${name}.`, next: href('/clients') };
    },
  })),
};

export const clientDialogs: Section<Uses> = { dialogs };

/** Finds the client that the address names. Names can be alike, so the dialog shows its id too. */
function aboutClient(
  describe: (client: ClientProfile, visit: Visit, uses: Uses) => Dialog,
): Handler<Uses, Dialog> {
  return async (visit, uses) => {
    const client = await uses.allClients.profileOf(visit.query.id ?? '');
    const { id, name } = client;
    const connections = await uses.allConnections.count({ clientId: id });
    const dialog = describe({ ...client, name: name || 'this client' }, visit, uses);
    const identity = facts({
      'Client id': html`<code>${id}</code>`,
      Connections: connections.toLocaleString('en'),
    });
    return {
      ...dialog,
      fields: (form) => html`${dialog.fields?.(form)}${identity}`,
      back: visit.href('/clients/show', { id }),
    };
  };
}

async function add(visit: Visit, { clientChanges }: Uses): Promise<Dialog> {
  return {
    title: 'Add a client',
    explanation: 'This is for an app that asks you for a client id. Most MCP clients introduce themselves.',
    fields: addFields,
    button: 'Add client',
    fresh: true,
    async perform(form) {
      const { client, secret } = await clientChanges.add({
        name: form.get('name') ?? '',
        id: form.get('id')?.trim() || undefined,
        redirectUris: form.get('redirect_uris')?.match(/\S+/g) ?? [],
        confidential: form.has('confidential'),
        jwksUri: form.get('jwks_uri')?.trim() || undefined,
        device: form.has('device'),
      });
      return reveal(visit, `Added ${client.name}`, client.id, secret);
    },
  };
}

function addFields(form: URLSearchParams): Html {
  const option = (name: string, label: string, hint: string): Html =>
    checkbox({ name, label, hint }, form.has(name));
  return html`
    ${textField(form, { label: 'Name', name: 'name', hint: 'People see it when they allow the client.', required: true })}
    <label class="field">Redirect URIs<small>One a line.</small>
      <textarea name="redirect_uris" rows="2" autocapitalize="none" spellcheck="false">${form.get('redirect_uris')}</textarea>
    </label>
    ${textField(form, { label: 'Client id', name: 'id', hint: 'Optional. By default it is random.' })}
    ${textField(form, { label: 'JWKS URI', name: 'jwks_uri', hint: 'Optional. Its public keys, in place of a secret.' })}
    ${option('confidential', 'Give it a secret', 'For an app that runs on a server.')}
    ${option('device', 'Allow the device grant', 'For an app that cannot open a browser.')}`;
}

function reveal({ href }: Visit, title: string, id: string, secret?: string): Outcome {
  const advice = secret
    ? 'Copy these into the app. The secret is shown only now.'
    : 'Copy this into the app.';
  const content = shownOnce(
    { 'Client id': id, 'Client secret': secret },
    advice,
    href('/clients/show', { id }),
  );
  return { once: { title, content } };
}
