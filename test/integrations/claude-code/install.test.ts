import { execFile } from 'node:child_process';
import * as fs from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { eventually, user } from '../../support/command.js';
import { listening } from '../../support/listening.js';
import { input, usersOwnSettings } from './fixtures.js';

function claudeUser(content, env = {}) {
  const someone = user({ CLAUDE_CONFIG_DIR: '', ...env });
  const file = join(someone.home, '.claude/settings.json');
  fs.mkdirSync(dirname(file));
  if (content !== undefined) fs.writeFileSync(file, content.constructor === Object ? JSON.stringify(content) : content);
  const settings = (path = file) => JSON.parse(fs.readFileSync(path, 'utf8'));
  /** As Claude Code runs a command: through a shell, here with nothing on its PATH. */
  const shell = (command, json) =>
    new Promise((done) => {
      const options = { env: { ...env, HOME: someone.home, PATH: '/nowhere' }, cwd: someone.home };
      const child = execFile('/bin/sh', ['-c', command], options, (error, stdout) => done(error ?? stdout.trim()));
      child.stdin.end(JSON.stringify(json));
    });
  const hook = async (json) =>
    JSON.parse(await shell(settings().hooks[json.hook_event_name].at(-1).hooks[0].command, json));
  const guardian = (verb, ...options) => someone.run([verb, 'claude-code', ...options]);
  return { ...someone, file, settings, shell, hook, guardian };
}

test("install merges and keeps a backup, is safe to repeat, and uninstall gives the user's settings back", async () => {
  const { home, file, settings, guardian } = claudeUser(usersOwnSettings);
  const { backup } = JSON.parse((await guardian('install', '--json')).stdout);
  expect(settings(backup)).toEqual(usersOwnSettings);
  expect(settings()).toMatchObject({ model: 'opus', statusLine: { padding: 1 } });
  expect(settings().hooks.PreToolUse[0]).toEqual(usersOwnSettings.hooks.PreToolUse[0]);
  const installed = fs.readFileSync(file, 'utf8');
  expect((await guardian('install')).stdout).toContain('Already installed');
  expect(fs.readFileSync(file, 'utf8')).toBe(installed);

  await guardian('install', '--unattended', '--agent', "Ann's laptop");
  expect(settings().hooks.PreToolUse).toHaveLength(2);
  await guardian('uninstall');
  expect(settings()).toEqual(usersOwnSettings);
  expect(fs.existsSync(join(home, '.claude/skills/watchdog'))).toBe(false);
  expect((await guardian('uninstall')).stdout).toContain('Not installed');
});

test.each(['{"model": "opus",}', '// mine\n{}', '[]', '{"hooks": []}', '{"hooks": {"Stop": {}}}'])(
  'settings that cannot be merged into are left untouched: %s',
  async (text) => {
    const { file, guardian } = claudeUser(text);
    expect(await guardian('install')).toMatchObject({ status: 2, stderr: expect.stringContaining('left untouched') });
    expect(fs.readFileSync(file, 'utf8')).toBe(text);
    expect(fs.readdirSync(dirname(file))).toEqual(['settings.json']);
  },
);

test("a linked file from Windows keeps its link, mode and layout, and the user's own skill stays", async () => {
  const { home, file, guardian } = claudeUser();
  const [real, skill] = [join(home, 'dotfile.json'), join(home, '.claude/skills/watchdog/SKILL.md')];
  fs.writeFileSync(real, '\ufeff{\r\n\t"model": "opus"\r\n}\r\n', { mode: 0o600 });
  fs.symlinkSync(real, file);
  fs.mkdirSync(dirname(skill), { recursive: true });
  fs.writeFileSync(skill, 'mine');
  await guardian('install');
  await guardian('uninstall');
  expect(fs.readFileSync(real, 'utf8')).toBe('{\r\n\t"model": "opus"\r\n}\r\n');
  expect([fs.lstatSync(file).isSymbolicLink(), fs.statSync(real).mode & 0o777]).toEqual([true, 0o600]);
  expect(fs.readFileSync(skill, 'utf8')).toBe('mine');
});

test('--project keeps the status line that it would hide, and leaves the shared settings alone', async () => {
  const { home, settings, shell, guardian } = claudeUser(usersOwnSettings);
  const local = join(home, '.claude/settings.local.json');
  await guardian('install', '--project');
  expect(settings()).toEqual(usersOwnSettings);
  expect(await shell(settings(local).statusLine.command, { session_id: 'main' })).toBe("it's mine --wrap=x");
  await guardian('uninstall', '--project');
  expect(settings(local)).toEqual({});
});

test('the installed commands work from a path with spaces and quotes, with nothing on PATH', async () => {
  const service = await listening();
  const { home, settings, shell, hook } = claudeUser(usersOwnSettings, service.env);
  const copy = join(home, "Ann's $tools");
  fs.cpSync('dist/cli', join(copy, 'dist/cli'), { recursive: true });
  fs.cpSync('package.json', join(copy, 'package.json'));
  fs.symlinkSync(resolve('node_modules'), join(copy, 'node_modules'));
  await shell(`"${process.execPath}" Ann*/dist/cli/guardian.js install claude-code`, {});
  expect(settings().statusLine.command).toContain('$tools');

  expect(await hook(input.prompt())).toEqual({});
  const figures = { session_id: 'main', cost: { total_cost_usd: 2 }, context_window: { used_percentage: 96 } };
  const line = () => shell(settings().statusLine.command, figures);
  expect(await line()).toBe("it's mine --wrap=x");
  await hook(input.before());
  expect(await service.session('claude-code')).toMatchObject({ tool: 'Bash', costUsd: 2, attended: true });
  await eventually(async () => expect(await line()).toMatch(/^it's mine --wrap=x\n🐕 \d+ ⚠️.*ctx:96%/));

  const watchdog = async (options) => (await hook(input.prompt({ prompt: `/watchdog ${options}` }))).reason;
  expect(await watchdog('--auto --interval 1')).toContain('every verdict');
  expect((await hook(input.after())).systemMessage).toContain('ctx:96%');
  expect(await watchdog('--off')).toContain('off');
  expect(await watchdog('--status')).toContain('Watching claude-code (main)');
  expect(await watchdog('--deep')).toContain('🐕');
});

test.each(['', 'not json', 'null', '{"session_id":"s"}', '{"session_id":"s","hook_event_name":"constructor"}'])(
  'the hook has no opinion on input that it cannot use, and never exits with 2: %s',
  async (text) => {
    const { status, stdout } = await user().run(['hook', 'claude-code', '--from-a-later-version'], { input: text });
    expect([status, stdout]).toEqual([0, '{}\n']);
  },
);
