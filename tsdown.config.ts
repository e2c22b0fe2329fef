import { defineConfig } from 'tsdown';
import manifest from './package.json' with { type: 'json' };

/**
 * Finding and reading their 330 small files would take a fifth of each start. They need no other package, and parse
 * nothing from the network. Every library that does stays outside, where it can be updated and audited.
 */
const INLINED = ['kysely', 'yaml'];

export default defineConfig({
  entry: Object.keys(manifest.bin).map((command) => `scripts/package/bin/${command}.ts`),
  platform: 'node',
  fixedExtension: false,
  dts: false,
  // Our own packages are bundled. A third-party one that package.json lacks fails the build.
  deps: { alwaysBundle: INLINED.map((name) => new RegExp(`^${name}(/|$)`)), onlyBundle: INLINED },
  // Each file is found, read and linked by itself, and these small modules would otherwise be twenty.
  outputOptions: { codeSplitting: { groups: [{ name: 'shared', test: /packages[\\/]shared[\\/]/ }] } },
  copy: [
    // Every chunk sits directly in dist/, so the pages and `gatehouse init` find these beside their code.
    'packages/auth-server/src/web/page/assets',
    'deploy/Dockerfile',
    ...INLINED.map((name) => ({ from: `node_modules/${name}/LICENSE`, rename: `LICENSE.${name}` })),
  ],
  logLevel: 'warn',
});
