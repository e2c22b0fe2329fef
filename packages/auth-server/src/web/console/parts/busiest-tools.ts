import type { BusyTool } from '../../../access/activity/counts.ts';
import { serverName } from '../../../access/resources/resource.ts';
import { agentText } from '../../page/agent-text.ts';
import { type Html, html } from '../../page/layout.ts';
import { totalOf } from './call-chart.ts';
import { dayOf } from './period.ts';
import type { Visit } from './visit.ts';

export function busiestTools({ href, settings }: Visit, tools: BusyTool[], since: number): Html {
  if (tools.length === 0) return html`<p class="empty">No tool has been called.</p>`;
  const most = Math.max(...tools.map(totalOf));
  const items = tools.map((one) => {
    const { tool, resource } = one;
    return html`<li><a href="${href('/activity', { resource, tool, from: dayOf(since) })}">
      <span>${agentText(tool)} <small>${serverName(settings.resources, resource)}</small></span>
      <span>${totalOf(one).toLocaleString('en')}</span>
      <svg class="ok" aria-hidden="true"><rect width="${((totalOf(one) / most) * 100).toFixed(1)}%" height="100%"/></svg>
    </a></li>`;
  });
  return html`<ol class="busiest">${items}</ol>`;
}
