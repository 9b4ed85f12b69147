// Installs and builds whatever is missing or out of date, so that `npm start` or `npm test` can be the only command.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { sourceStamp } from './build-settings.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Agent Guardian needs Node 20.19 or later; this is ${process.versions.node}.`);
  process.exit(1);
}

function run(what, command) {
  console.error(`${what}…`);
  try {
    // Standard output is kept for the command that follows, such as `cdk synth`.
    execSync(command, { stdio: ['ignore', 2, 2] });
  } catch {
    process.exit(1);
  }
}

const installed = 'node_modules/.package-lock.json';
const isInstalled =
  existsSync('node_modules/esbuild') &&
  existsSync(installed) &&
  statSync(installed).mtimeMs >= statSync('package-lock.json').mtimeMs;
if (!isInstalled) run('Installing', 'npm ci --include=dev --ignore-scripts --no-audit --no-fund');

const isBuilt = existsSync('dist/.stamp') && readFileSync('dist/.stamp', 'utf8') === sourceStamp();
if (!isBuilt) run('Building', `"${process.execPath}" scripts/build.mjs`);
