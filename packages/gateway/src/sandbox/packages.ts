import { hash } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { OperatorError } from '@gatehouse/shared';
import type { StdioSettings } from '../settings/upstream-settings.ts';
import { starterFor } from './bubblewrap.ts';
import { baseEnvironment } from './environment.ts';
import { INSTALLERS, type RunTool, toolRunner } from './installers.ts';
import { type PackageCommand, packageCommand } from './package-command.ts';
import { realPath, statsOf } from './paths.ts';

/** What is run in a command's place, and the folders that it needs. */
export interface Installed {
  program: string;
  args: string[];
  folders: string[];
}

type Source = Pick<StdioSettings, 'program' | 'args' | 'folder' | 'env' | 'cache' | 'sandbox'>;

const PIN_TIMEOUT_MS = 120_000;

/** By folder, so that people who arrive together wait for one download. */
const installing = new Map<string, Promise<unknown>>();

/** The arguments of an `npx` or `uvx` command, with its package at today's version. Any other's stay as they are. */
export async function pinnedArguments(source: Source): Promise<string[]> {
  const wanted = packageCommand(source.program, source.args);
  if (!wanted || isInProject(wanted, source.folder)) return source.args;
  await mkdir(source.cache, { recursive: true, mode: 0o700 });
  const run = runnerFor(wanted, source, source.cache, AbortSignal.timeout(PIN_TIMEOUT_MS));
  const version = await INSTALLERS[wanted.runner].versionOf(wanted, run);
  if (!version)
    throw new OperatorError(`the registry has no ${wanted.requirement}. Check its name and version`);
  return wanted.argsAt(version);
}

/** Fetches the package of an `npx` or `uvx` command, once. Everyone's processes then run that copy, and none can write it. */
export async function installed(source: Source, signal: AbortSignal): Promise<Installed> {
  const wanted = packageCommand(source.program, source.args);
  if (!wanted) return { program: source.program, args: source.args, folders: [] };
  const { programIn } = INSTALLERS[wanted.runner];
  if (isInProject(wanted, source.folder))
    return { program: await programIn(wanted, source.folder), args: wanted.args, folders: [] };

  const { runner, requirement, others, python } = wanted;
  const key = JSON.stringify([
    runner,
    requirement,
    others,
    python,
    process.versions.modules,
    registrySettings(source),
  ]);
  const cache = realPath(source.cache);
  const folder = join(cache, 'packages', hash('sha256', key).slice(0, 32));
  const turn = Promise.resolve(installing.get(folder)).then(() =>
    statsOf(folder) ? undefined : install(wanted, source, folder, signal),
  );
  installing.set(
    folder,
    turn.catch(() => {}),
  );
  await turn;
  const program = await programIn(wanted, folder);
  if (!statsOf(program))
    throw new OperatorError(`${requirement} has no program of that name. Check upstream.command`);
  return { program, args: wanted.args, folders: [folder, join(cache, 'python')] };
}

/** npx prefers what is installed where it runs. */
function isInProject({ runner, name, requirement }: PackageCommand, folder: string): boolean {
  return runner === 'npx' && requirement === name && !!statsOf(join(folder, 'node_modules', name));
}

/** The folder appears whole or not at all. */
async function install(
  wanted: PackageCommand,
  source: Source,
  folder: string,
  signal: AbortSignal,
): Promise<void> {
  signal.throwIfAborted();
  const installer = INSTALLERS[wanted.runner];
  await mkdir(dirname(folder), { recursive: true, mode: 0o700 });
  const draft = await mkdtemp(`${folder}-`);
  try {
    await installer.install(wanted, draft, runnerFor(wanted, source, draft, signal));
    if (installer.build) await build(toolFor(wanted, source), installer.build, draft, source, signal);
    // Another gateway may have been quicker.
    await rename(draft, folder).catch((error) => statsOf(folder) ?? Promise.reject(error));
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

/** The packages' own scripts get the draft, and none of the server's folders or secrets. */
async function build(
  program: string,
  args: string[],
  draft: string,
  { sandbox }: Source,
  signal: AbortSignal,
): Promise<void> {
  const env = { ...baseEnvironment(), HOME: sandbox ? '/tmp' : draft, npm_config_update_notifier: 'false' };
  const bare = sandbox && { ...sandbox, readable: [], writable: [] };
  const start = await starterFor({ program, args, env, folder: draft }, bare, {
    readable: [],
    writable: [draft],
  });
  const child = start();
  let said = '';
  child.stdin.end();
  child.stdout.resume();
  child.stderr.on('data', (chunk) => {
    said = (said + chunk).slice(-500);
  });
  try {
    const [code] = await once(child, 'exit', { signal });
    if (code !== 0)
      throw new OperatorError(`a package’s install script failed: ${said.replaceAll(/\s+/g, ' ').trim()}`);
  } finally {
    endGroup(child.pid);
  }
}

/** Whatever a script left running could still write the package. */
function endGroup(leader: number | undefined): void {
  try {
    if (leader) process.kill(-leader, 'SIGKILL');
  } catch {
    // Nothing was left.
  }
}

/** npm comes beside npx, and uv beside uvx. */
function toolFor({ runner }: PackageCommand, { program }: Source): string {
  return join(dirname(program), INSTALLERS[runner].tool);
}

function runnerFor(wanted: PackageCommand, source: Source, cwd: string, signal: AbortSignal): RunTool {
  const cache = realPath(source.cache);
  const env = {
    // A service's user often has no home to write.
    npm_config_cache: join(cache, 'npm'),
    UV_CACHE_DIR: join(cache, 'uv'),
    UV_PYTHON_INSTALL_DIR: join(cache, 'python'),
    ...process.env,
    ...baseEnvironment(),
    ...registrySettings(source),
  };
  return toolRunner(toolFor(wanted, source), { cwd, env, signal });
}

/** Those of a server's own variables that are meant for npm or uv. */
function registrySettings({ env }: Source): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env).filter(
      ([name, value]) => /^(?:npm_config|uv)_/i.test(name) && !value.includes('{home}'),
    ),
  );
}
