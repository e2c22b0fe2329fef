import {
  counted,
  LISTED_AS_PEOPLE,
  type ShownDifference,
  UPSTREAM_CHANGED,
} from '@gatehouse/auth-server/commands';
import type { Command } from 'commander';
import { administer, type Operations, type Result } from './administer.ts';

export function addServerReviewCommand(server: Command): void {
  server
    .command('review <name>')
    .description('show how a server differs from its accepted catalogue')
    .option('--accept', 'accept the differences that this prints')
    .option('--only <id>', 'with --accept: only if they are those of an earlier review')
    .action(administer(review));
}

async function review(
  { reviews }: Operations<'reviews'>,
  name: string,
  { accept = false, only }: { accept?: boolean; only?: string },
): Promise<Result> {
  const shown = await reviews.of(name);
  const { id, differences, upstreamChanged, isLinked } = shown;
  if (differences.length === 0)
    return [{ ...shown, accepted: false }, `${name} lists what was last accepted.`];
  if (accept) await reviews.accept(name, only ?? id);
  const changes = counted(differences.length, 'change');
  const parts = [
    ...(upstreamChanged ? [UPSTREAM_CHANGED] : []),
    ...(isLinked ? [LISTED_AS_PEOPLE] : []),
    ...differences.map((difference) => describe(difference, accept)),
    accept
      ? `Accepted ${changes} to ${name}.`
      : `To accept ${changes}, run this again with --accept --only ${id}`,
  ];
  return [{ ...shown, accepted: accept }, parts.join('\n\n')];
}

function describe({ change, label, meanwhile, fields }: ShownDifference, isAccepted: boolean): string {
  const lines = fields.flatMap(({ path, before, after }) => [
    ...(before ? [`  - ${path}: ${before}`] : []),
    ...(after ? [`  + ${path}: ${after}`] : []),
  ]);
  return [`${change.toUpperCase()} ${label}`, ...(isAccepted ? [] : [`  ${meanwhile}`]), ...lines].join('\n');
}
