import type { Addition } from '@gatehouse/auth-server/add-resource';
import { systemNetwork } from '@gatehouse/client/guarded-fetch';
import type { Command } from 'commander';
import { notesOnLostDefault } from '../servers/lost-default.ts';
import { administer, notEmpty, type Operations, type Result, settingsOf } from './administer.ts';
import { pairs, print, table } from './output.ts';

export function addResourceCommands(program: Command): void {
  const resource = program.command('resource').description('the MCP servers in the settings file');

  resource.command('list').description('list the MCP servers and their scopes').action(administer(list));

  resource
    .command('add')
    .description("read an MCP server's name, scopes and credential into the settings file")
    .argument('<url>', 'the address that clients call')
    .option('--name <name>', 'what people see at consent, in place of the name it gives itself', notEmpty)
    .action(add);
}

async function list({
  settings,
  allConnections,
}: Operations<'settings' | 'allConnections'>): Promise<Result> {
  const all = await Promise.all(
    // An entry's upstream may hold a secret, so a server is only named.
    settings.resources.map(async ({ server, members, ...one }) => ({
      ...one,
      server: server?.name,
      members: members?.map(({ url }) => url),
      connections: await allConnections.count({ resource: one.url }),
    })),
  );
  const rows = all.map(({ url, name, scopes, connections }) => [
    url,
    name,
    connections,
    Object.keys(scopes).join(' '),
  ]);
  return [all, table(['URL', 'NAME', 'CONNECTIONS', 'SCOPES'], rows)];
}

async function add(url: string, options: { name?: string }, command: Command): Promise<void> {
  const file: string = command.optsWithGlobals().config;
  const before = settingsOf(command);
  // Loaded here, so that a running server does not hold the MCP client in memory.
  const { describeServer } = await import('@gatehouse/client/doctor');
  const { addResource } = await import('@gatehouse/auth-server/add-resource');
  const server = await describeServer(url, before.issuer, systemNetwork);
  const addition = await addResource(file, { ...server, name: options.name ?? server.name });
  const notes = [...notesOnLostDefault(before, file), ...notesOn(addition, server.resource, options.name)];
  print(command, { ...addition, notes }, [describeAddition(addition, file), ...notes].join('\n\n'));
}

function describeAddition({ change, name, url, addedScopes }: Addition, file: string): string {
  if (change === 'none') return `${name} (${url}) is already in ${file}, with all its scopes.`;
  if (Object.keys(addedScopes).length === 0)
    return `Recorded the new credential of ${name} (${url}) in ${file}.`;
  return [
    change === 'added'
      ? `Added ${name} (${url}) to ${file}.`
      : `Added new scopes to ${name} (${url}) in ${file}.`,
    pairs(addedScopes).replaceAll(/^/gm, '  '),
    'People see these words at consent, so review them there. A running Gatehouse picks the change up by itself.',
  ].join('\n\n');
}

function notesOn(
  { change, name, url, credentialDigest }: Addition,
  ownSpelling: string,
  wantedName?: string,
): string[] {
  const notes: string[] = [];
  if (change === 'extended' && credentialDigest) {
    notes.push(
      'Whatever answers at that address now speaks for it at Gatehouse. An earlier credential no longer does.',
    );
  }
  if (change !== 'added' && wantedName && wantedName !== name) {
    notes.push(`It keeps the name ${name}. To rename it, edit the file.`);
  }
  if (ownSpelling !== url) {
    notes.push(`The server calls itself ${ownSpelling}. It must accept tokens whose audience is ${url}.`);
  }
  return notes;
}
