import { drive, LOAD_COLUMNS } from '../load/drive.ts';
import { sessionLanes } from '../load/session.ts';
import { LARGE } from '../load/team-requests.ts';
import type { Contender, Measurement } from '../measurement.ts';
import { BRIDGES, bridgeRoute, gatehouseRoutes, rateOfSlowestRoute } from '../servers/routes.ts';
import { echoCommand } from '../servers/team.ts';

const TOOL = 'echo_0';

export const stdio = callsOverStdio('stdio', 'Calls to a stdio server');
export const stdioLarge = callsOverStdio('stdio-large', 'Calls of 64 KB to a stdio server', LARGE);

function callsOverStdio(name: string, title: string, length?: number): Measurement {
  return {
    name,
    title,
    columns: LOAD_COLUMNS,
    targets: [
      {
        what: `${title}, slowest route against the faster bridge`,
        figure: (medians) =>
          rateOfSlowestRoute(medians) / Math.max(...BRIDGES.map((bridge) => medians(bridge, 'rate'))),
        must: 'at least',
        limit: 2,
        unit: '×',
      },
    ],

    async prepare(stage) {
      const upstream = (await echoCommand(stage)).upstream(1);
      const routes = await gatehouseRoutes(stage, upstream, TOOL);
      for (const bridge of BRIDGES) routes.push(await bridgeRoute(stage, bridge, upstream.command));
      const contenders: Contender[] = [];
      for (const route of routes) {
        const lanes = await sessionLanes(stage.parts, route, (route.prefix ?? '') + TOOL, length);
        contenders.push({ name: route.name, measure: (seconds) => drive(lanes, seconds, [route.process]) });
      }
      return contenders;
    },
  };
}
