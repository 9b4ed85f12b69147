import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const selfContained = { bundle: true, format: 'esm', target: 'node20', charset: 'utf8', logLevel: 'warning' };

export async function buildIntegrations() {
  // A neutral platform fails the build if the client comes to import one of Node's modules.
  await build({ ...selfContained, platform: 'neutral', entryPoints: ['lib/client/index.ts'], outdir: 'dist/client' });

  // One CommonJS file starts sooner than the command's own modules.
  await build({
    ...selfContained,
    platform: 'node',
    format: 'cjs',
    entryPoints: ['lib/integrations/claude-code/main.ts'],
    outfile: 'dist/cli/hooks.cjs',
    define: { 'import.meta.url': 'bundle.url' },
    banner: {
      js: "'use strict'; const bundle = { get url() { return require('node:url').pathToFileURL(__filename); } };",
    },
  });

  const entryPoints = { index: 'lib/integrations/openclaw/plugin.ts' };
  await build({ ...selfContained, platform: 'node', entryPoints, outdir: 'dist/openclaw' });
  cpSync('lib/integrations/openclaw/manifest.json', 'dist/openclaw/openclaw.plugin.json');
  const { version, license } = JSON.parse(readFileSync('package.json', 'utf8'));
  const openclaw = { extensions: ['./index.js'], compat: { pluginApi: '>=2026.9.0' } };
  const plugin = { name: 'agent-guardian', version, license, private: true, type: 'module', openclaw };
  writeFileSync('dist/openclaw/package.json', `${JSON.stringify(plugin, null, 2)}\n`);

  cpSync('lib/integrations/python/guardian.py', 'dist/python/guardian.py');
}
