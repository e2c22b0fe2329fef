import { counted } from '@gatehouse/auth-server/commands';
import { type ProcessFlags, requireProcessChoice, slowOutput } from '@gatehouse/gateway';
import { combinedResource, OperatorError, printable, secretPartsOf } from '@gatehouse/shared';
import type { Command } from 'commander';
import { type Imported, importServers } from '../import/import-servers.ts';
import { type Added, requireRoomFor, saveServer, tryServer } from '../servers/add.ts';
import { addressDraft, commandDraft, type Draft } from '../servers/draft.ts';
import { secret } from '../servers/secret-or-plain.ts';
import { settingsOf } from './administer.ts';
import { interruption } from './interruption.ts';
import { print } from './output.ts';

interface Flags extends ProcessFlags {
  config: string;
  json?: boolean;
  tokenEnv?: string;
  env?: string[];
}

export async function add(name: string, words: string[], command: Command): Promise<void> {
  const flags = command.optsWithGlobals<Flags>();
  const settings = settingsOf(command);
  requireRoomFor(flags.config, name);
  const draft = draftFrom(words, flags);
  const logger = slowOutput((line) => console.error(printable(line)));
  // A server on trial has a session of its own, so Ctrl-C would not reach it.
  const tried = await tryServer(flags.config, draft, flags, { logger, signal: interruption() }).catch(
    (error) => {
      throw error instanceof OperatorError
        ? new OperatorError(`${name} was not added: ${error.message}`)
        : error;
    },
  );
  const added = await saveServer(flags.config, settings, name, tried);
  const address = combinedResource(settings.issuer);
  print(command, { ...added, address }, `${describe(added)}\n\n${whereToConnect(address)}`);
}

function draftFrom(words: string[], { tokenEnv, env = [], ...flags }: Flags): Draft {
  const [first = '', ...rest] = words;
  if (/^[\w.-]+:\d+(?:\/|$)/.test(first))
    throw new OperatorError('Give the address with its scheme, http:// or https://.');
  if (!/^[a-z]+:\/\//i.test(first)) {
    if (tokenEnv) throw new OperatorError('--token-env goes only with an address. For a command, use --env.');
    requireProcessChoice(flags);
    const variables = Object.fromEntries(env.map((name) => [name, variableFor('--env', name)]));
    return commandDraft(words, variables, { folder: process.cwd(), isChosen: false });
  }
  if (rest.length > 0) throw new OperatorError('Give one address, or a command after --.');
  if (flags.shared || flags.perPerson || flags.readable || !flags.sandbox || env.length > 0)
    throw new OperatorError(
      '--shared, --per-person, --env, --readable and --no-sandbox go only with a command.',
    );
  return {
    ...addressDraft(first, {}),
    ...(tokenEnv !== undefined && { token: secret(variableFor('--token-env', tokenEnv)) }),
  };
}

/** The value is kept, since a running Gatehouse has another environment. No error repeats what may be the secret itself. */
function variableFor(flag: string, variable: string): string {
  if (!/^[A-Za-z_]\w*$/.test(variable) || secretPartsOf(variable).length > 0)
    throw new OperatorError(
      `${flag} takes the name of an environment variable, such as API_KEY, and not its value.`,
    );
  const value = Object.hasOwn(process.env, variable) ? process.env[variable] : undefined;
  if (!value?.trim())
    throw new OperatorError(`${flag} names ${variable}, which is not set here. Export it first.`);
  return value;
}

export async function importFrom(source: string, command: Command): Promise<void> {
  const flags = command.optsWithGlobals<Flags>();
  const settings = settingsOf(command);
  const mayAsk = Boolean(process.stdin.isTTY && process.stdout.isTTY && !flags.json);
  const servers: Imported[] = [];
  for await (const one of importServers(source, {
    file: flags.config,
    settings,
    flags,
    mayAsk,
    signal: interruption(),
  })) {
    servers.push(one);
    if (!flags.json) print(command, one, describeImport(one));
  }
  const address = combinedResource(settings.issuer);
  const hasAny = servers.some(({ outcome }) => outcome === 'added' || outcome === 'present');
  print(command, { address, servers }, `\n${hasAny ? whereToConnect(address) : 'Nothing was imported.'}`);
  if (servers.some(({ outcome }) => outcome === 'failed')) process.exitCode = 1;
}

function describeImport(one: Imported): string {
  const label = printable(one.from);
  switch (one.outcome) {
    case 'added':
      return describe(one, one.from === one.name ? one.name : `"${label}" as ${one.name}`);
    case 'present':
      return `${one.name} is already there, and stays as it is.`;
    case 'disabled':
      return `Left out "${label}", which is disabled.`;
    case 'failed':
      return `Could not import "${label}": ${printable(one.cause)}`;
  }
}

function describe({ name, tools, notes }: Added, what: string = name): string {
  const count = tools === undefined ? '' : `, with ${counted(tools, 'tool')}`;
  return [`Added ${what}${count}.`, ...notes.map((note) => `  ${note}`)].join('\n');
}

function whereToConnect(address: string): string {
  return `A running Gatehouse takes this up by itself. The address for MCP clients is ${address}`;
}
