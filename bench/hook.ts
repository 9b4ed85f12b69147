// The Claude Code hook as a whole process, against an empty Node process. After a build: npx tsx bench/hook.ts
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { interleaved, report, reportRatio } from './measure.js';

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

let calls = 0;
const hook = (event) => async () => {
  const { took, output } = await time(HOOK, call(event, ++calls));
  if (output !== '{}') throw new Error(`the hook answered ${output}`);
  return took;
};
const contenders = [async () => (await time(['-e', ''])).took, hook('PreToolUse'), hook('PostToolUse')];
// A service that has only just started is slower than the one that a hook meets.
await interleaved(WARM_UP, ...contenders);
const [empty, before, after] = await interleaved(ROUNDS, ...contenders);

const hung = createServer((socket) => socket.on('error', () => {}).resume());
await once(hung.listen(0, '127.0.0.1'), 'listening');
const elsewhere = { GUARDIAN_URL: `http://127.0.0.1:${hung.address().port}` };
const first = await time(HOOK, call('PreToolUse', 'first'), elsewhere);
const next = await time(HOOK, call('PreToolUse', 'next'), elsewhere);
hung.close();
service.kill();
await once(service, 'close');
rmSync(home, { recursive: true });

reportRatio('the hook before a tool, against an empty process', [before, empty], 'ms', { atMost: TARGET });
reportRatio('the hook after a tool, against an empty process', [after, empty], 'ms', { atMost: TARGET });
report(
  'the hook with the service hung',
  `${first.took.toFixed(0)} ms (its timeout is ${INSTALLED_TIMEOUT}), and the next call ${next.took.toFixed(0)} ms`,
  first.took < INSTALLED_TIMEOUT,
);
