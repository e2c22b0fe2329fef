import { globSync, readFileSync } from 'node:fs';
import { defineConfig } from 'vitest/config';
import { ONLY_ON_POSTGRES, timeouts } from './vitest.config.ts';

/** The gateway's tests run their upstreams in bubblewrap. */
const NEED_OUTSIDE_PROGRAMS = ['**/*-in-chromium.test.ts', ONLY_ON_POSTGRES, 'packages/gateway/**'];
/** Like e2e/, these start a command anew for nearly every assertion. */
const WHOLE_PROCESSES = ['**/{main,kills,loading}.test.ts', 'packages/cli/src/commands/**'];
/** These try large sizes or thousands of cases, or wait out real timeouts. */
const LONG = [
  '**/{growth,half-written,list-files,backup,clock,recheck,follow-settings,console/access}.test.ts',
  '**/{outages,issuer-keys,fetch-limits,remote-documents,tool-catalog,refreshes,at-the-guard}.test.ts',
];

const root = import.meta.dirname;
const files = globSync('{packages,migrations,scripts}/**/*.test.ts', {
  cwd: root,
  exclude: ['**/node_modules', ...NEED_OUTSIDE_PROGRAMS, ...WHOLE_PROCESSES, ...LONG],
});
const mocking = files.filter((file) => readFileSync(`${root}/${file}`, 'utf8').includes('vi.mock('));

/** `./run test --quick`. Files share their workers and loaded modules, unless they replace a module. */
export default defineConfig({
  test: {
    maxWorkers: '100%',
    fsModuleCache: true,
    projects: [
      {
        test: {
          ...timeouts,
          name: 'shared',
          include: files,
          exclude: mocking,
          isolate: false,
          setupFiles: ['packages/auth-server/test/quick-setup.ts'],
        },
      },
      { test: { ...timeouts, name: 'isolated', include: mocking } },
    ],
  },
});
