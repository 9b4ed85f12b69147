// The Claude Code hook as a whole process, against an empty Node process. After a build: npx tsx bench/hook.ts
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const ROUNDS = 31;
const WARM_UP = 10;
const TARGET = 2.5;
const INSTALLED_TIMEOUT = 5000;

const GUARDIAN = resolve('dist/cli/guardian.js');
const home = mkdtempSync(join(tmpdir(), 'guardian-bench-'));
// Nothing else: some variables, such as NODE_EXTRA_CA_CERTS, slow the empty process and flatter the ratio.
const env = { HOME: home };

const service = spawn(process.execPath, [GUARDIAN, 'serve', '--port', '0'], { cwd: home, env });
await new Promise((started) => service.stdout.on('data', (text) => /#token=/.test(text) && started(true)));

async function time(args, input = {}, variables = {}) {
  const startedAt = performance.now();
  const child = spawn(process.execPath, args, { env: { ...env, ...variables } });
  child.stdin.on('error', () => {}).end(JSON.stringify(input));
  const [chunks] = await Promise.all([child.stdout.toArray(), once(child, 'close')]);
  return { took: performance.now() - startedAt, output: chunks.join('').trim() };
}

const HOOK = [GUARDIAN, 'hook', 'claude-code'];
const call = (event, n) => ({
  hook_event_name: event,
  session_id: 'bench',
  tool_name: 'Bash',
  tool_use_id: `toolu_${n}`,
  tool_input: { command: `make part${n}` },
  tool_response: { stdout: `compiled a file of part ${n}\n`.repeat(400), stderr: '' },
});

const times = { empty: [], PreToolUse: [], PostToolUse: [] };
for (let round = -WARM_UP; round < ROUNDS; round += 1) {
  for (const name of Object.keys(times)) {
    const { took, output } = await (name === 'empty' ? time(['-e', '']) : time(HOOK, call(name, round)));
    if (name !== 'empty' && output !== '{}') throw new Error(`the hook answered ${output}`);
    if (round >= 0) times[name].push(took);
  }
}

const hung = createServer((socket) => socket.on('error', () => {}).resume());
await once(hung.listen(0, '127.0.0.1'), 'listening');
const elsewhere = { GUARDIAN_URL: `http://127.0.0.1:${hung.address().port}` };
const first = await time(HOOK, call('PreToolUse', 'first'), elsewhere);
const next = await time(HOOK, call('PreToolUse', 'next'), elsewhere);
hung.close();
service.kill();
await once(service, 'close');
rmSync(home, { recursive: true });

const median = (name) => times[name].toSorted((a, b) => a - b)[Math.floor(ROUNDS / 2)];
console.log(`empty process: ${median('empty').toFixed(0)} ms`);
const ratios = ['PreToolUse', 'PostToolUse'].map((name) => {
  const ratio = median(name) / median('empty');
  console.log(`${name}: ${median(name).toFixed(0)} ms, ratio ${ratio.toFixed(2)} (target: under ${TARGET})`);
  return ratio;
});
console.log(`service hung: ${first.took.toFixed(0)} ms (target: under the hook's timeout of ${INSTALLED_TIMEOUT})`);
console.log(`the call after that: ${next.took.toFixed(0)} ms`);
process.exitCode = Math.max(...ratios) < TARGET && first.took < INSTALLED_TIMEOUT ? 0 : 1;
