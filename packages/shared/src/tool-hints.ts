import type { Catalogue, CatalogueItem } from './servers.ts';

/** The safer value of each of MCP's `ToolAnnotations`. Each one's default is the other, so anything else is risky. */
const SAFER = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };

type Hint = keyof typeof SAFER;

/** A hint that a tool had at its safer value, and no longer has. */
export interface RiskierHint {
  tool: string;
  hint: Hint;
}

export function riskierHints(inForce: Catalogue, listed: Catalogue): RiskierHint[] {
  const byName = Map.groupBy(listed.tools, ({ name }) => name);
  return inForce.tools.flatMap((tool) =>
    (Object.keys(SAFER) as Hint[])
      .filter((hint) => isSafer(tool, hint) && byName.get(tool.name)?.some((now) => !isSafer(now, hint)))
      .map((hint) => ({ tool: tool.name, hint })),
  );
}

export function withRiskierHints(catalogue: Catalogue, hints: RiskierHint[]): Catalogue {
  const byTool = Map.groupBy(hints, ({ tool }) => tool);
  const tools = catalogue.tools.map((tool) => {
    const turned = byTool.get(tool.name)?.map(({ hint }) => [hint, !SAFER[hint]]);
    return turned ? { ...tool, annotations: { ...hintsOf(tool), ...Object.fromEntries(turned) } } : tool;
  });
  return { ...catalogue, tools };
}

export function isReadOnly(tool: CatalogueItem): boolean {
  return isSafer(tool, 'readOnlyHint');
}

export function isDestructive(tool: CatalogueItem): boolean {
  return !isReadOnly(tool) && !isSafer(tool, 'destructiveHint');
}

function isSafer(tool: CatalogueItem, hint: Hint): boolean {
  return hintsOf(tool)[hint] === SAFER[hint];
}

function hintsOf({ annotations }: CatalogueItem): Record<string, unknown> {
  return Object(annotations);
}
