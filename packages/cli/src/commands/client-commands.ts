import {
  allOf,
  type ClientSummary,
  counted,
  moment,
  type Preregistration,
  standardMetadata,
  standingLine,
  WHILE_CUT_OFF,
} from '@gatehouse/auth-server/commands';
import type { Command } from 'commander';
import { administer, notEmpty, type Operations, type Result, withLosses } from './administer.ts';
import { pairs, table } from './output.ts';

type Uses = Operations<'allClients' | 'clientChanges' | 'losses'>;

interface AddOptions extends Omit<Preregistration, 'name' | 'redirectUris'> {
  redirectUri?: string[];
}

export function addClientCommands(program: Command): void {
  const client = program.command('client').description('manage clients');

  client
    .command('add <name>')
    .description('pre-register a client')
    .option(
      '--redirect-uri <uri>',
      'where it receives codes; repeat for several',
      (uri, uris: string[] = []) => [...uris, uri],
    )
    .option('--id <id>', 'its client id, in place of a random one')
    .option('--confidential', 'give it a secret')
    .option('--jwks-uri <url>', 'its public keys, for private_key_jwt')
    .option('--device', 'allow the device grant')
    .action(administer(add));
  client
    .command('list')
    .description('list registered clients, and allowed ones that have a metadata document')
    .option('--search <text>', 'part of a name or an id', notEmpty)
    .action(administer(list));
  client.command('show <id>').description('show a client and what it can do').action(administer(show));
  client
    .command('secret <id>')
    .description('replace a client’s secret; the old one stops working')
    .action(administer(replaceSecret));
  client
    .command('cut-off <id>')
    .description('end a client’s connections, forget every consent to it, and stop it acting for itself')
    .action(administer(cutOff));
  client
    .command('let-back <id>')
    .description('let a client that was cut off act for itself again')
    .action(administer(letBack));
  client
    .command('remove <id>')
    .description('remove a registered client and end its connections')
    .action(administer(remove));
}

async function add(
  { clientChanges }: Uses,
  name: string,
  { redirectUri = [], ...options }: AddOptions,
): Promise<Result> {
  const wanted = { name, redirectUris: redirectUri, ...options };
  const { client, secret } = await clientChanges.add(wanted);
  const words = `Added ${client.name}.\nclient_id: ${client.id}${secret ? `\n${secretLines(secret)}` : ''}`;
  return [{ ...standardMetadata(client), client_secret: secret }, words];
}

async function list({ allClients }: Uses, { search }: { search?: string }): Promise<Result> {
  const clients = await allOf((paging) => allClients.search(search, paging));
  const rows = clients.map((client) => [
    client.id,
    client.name,
    client.source,
    client.registration?.authMethod,
    client.connections,
    accessLine(client),
  ]);
  return [clients.map(toJson), table(['ID', 'NAME', 'SOURCE', 'AUTH', 'CONNECTIONS', 'ACCESS'], rows)];
}

async function show({ allClients }: Uses, id: string): Promise<Result> {
  const client = await allClients.existing(id);
  const words = pairs({
    Name: client.name,
    Id: id,
    Source: client.source,
    Authentication: client.registration?.authMethod,
    'Redirect URIs': client.registration?.redirectUris.join(' '),
    Connections: client.connections,
    Access: accessLine(client),
    'Last token (UTC)': client.lastTokenAt && moment(client.lastTokenAt),
  });
  return [toJson(client), words];
}

async function replaceSecret({ clientChanges }: Uses, id: string): Promise<Result> {
  const secret = await clientChanges.replaceSecret(id);
  return [{ client_id: id, client_secret: secret }, secretLines(secret)];
}

async function cutOff({ allClients, clientChanges }: Uses, id: string): Promise<Result> {
  const client = await allClients.profileOf(id);
  const revoked = await clientChanges.cutOff(client);
  const words = `Cut off ${id}, and revoked ${counted(revoked, 'connection')}.`;
  const wayBack = `${WHILE_CUT_OFF} For that, run "gatehouse client let-back ${id}".`;
  return [{ client_id: id, revoked }, client.needsNoConsent ? `${words}\n${wayBack}` : words];
}

async function letBack({ allClients, clientChanges }: Uses, id: string): Promise<Result> {
  const changed = await clientChanges.letBack(await allClients.profileOf(id));
  return [{ client_id: id, changed }, changed ? `Let ${id} back.` : `${id} was not cut off.`];
}

async function remove({ clientChanges, losses }: Uses, id: string): Promise<Result> {
  await clientChanges.remove(id);
  return withLosses([{ client_id: id }, `Removed ${id}.`], losses.ofRemovingClient(id));
}

function toJson({ id, name, registration, ...use }: ClientSummary): object {
  return { client_id: id, client_name: name, ...(registration && standardMetadata(registration)), ...use };
}

function accessLine({ access, cutOffAt }: ClientSummary): string {
  const held = access.map((one) => `${one.resource} (${standingLine(one)})`);
  return (cutOffAt ? [`cut off since ${moment(cutOffAt)} UTC`, ...held] : held).join(', ');
}

function secretLines(secret: string): string {
  return `client_secret: ${secret}\nThe secret is shown only now.`;
}
