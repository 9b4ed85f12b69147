// Compiles the integrations against the agents' own types, which are too large to install with the project:
//   node scripts/check-agent-types.mjs claude-code|openclaw [FOLDER TO INSTALL IN]
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installPinned, ROOT } from './trial.mjs';

const CHECKS = {
  'claude-code': ['fixtures.ts', '@anthropic-ai/claude-agent-sdk', '@anthropic-ai/claude-agent-sdk/sdk.d.ts'],
  openclaw: ['contract.ts', 'openclaw/plugin-sdk/plugin-entry', 'openclaw/dist/plugin-sdk/plugin-entry.d.ts'],
};

const [platform, folder = join(tmpdir(), `guardian-${platform}-types`)] = process.argv.slice(2);
if (!Object.hasOwn(CHECKS, platform)) throw new Error('name claude-code or openclaw');
const [file, specifier, declarations] = CHECKS[platform];

// Without its optional native program, Claude Code's SDK is 6 MB instead of 318.
const modules = installPinned(platform, folder, '--omit=optional', '--legacy-peer-deps', '--ignore-scripts');
const project = join(modules, '..', 'tsconfig.json');
writeFileSync(
  project,
  JSON.stringify({
    extends: join(ROOT, 'tsconfig.json'),
    compilerOptions: {
      typeRoots: [join(ROOT, 'node_modules/@types')],
      paths: { [specifier]: [join(modules, declarations)] },
    },
    include: [join(ROOT, 'test/integrations', platform, file)],
  }),
);
const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
const { status } = spawnSync(process.execPath, [tsc, '-p', project], { stdio: 'inherit' });
if (status === 0) console.log(`The ${platform} integration agrees with ${specifier}.`);
process.exitCode = status ?? 1;
