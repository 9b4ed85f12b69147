// Typed by Claude Code's own SDK, which is too large to install with the project: scripts/check-agent-types.mjs checks it.
import type { HookInput, Settings, SyncHookJSONOutput } from '@anthropic-ai/claude-agent-sdk';
import type { HookInput as ReadInput } from '../../../lib/integrations/claude-code/events.js';
import type { HookOutput } from '../../../lib/integrations/claude-code/output.js';

/** The hook reads whatever Claude Code sends, and Claude Code takes whatever the hook answers. */
export type Contract = [
  Fits<ReadInput, ReturnType<(typeof input)[keyof typeof input]>>,
  Fits<SyncHookJSONOutput, HookOutput>,
];
type Fits<Wanted, Given extends Wanted> = Given;

type Of<Name> = Extract<HookInput, { hook_event_name: Name }>;
const base = { session_id: 'main', transcript_path: '/home/user/.claude/projects/app/main.jsonl', cwd: '/app' };

function fixture<Name extends HookInput['hook_event_name']>(
  name: Name,
  fields: Omit<Of<Name>, keyof typeof base | 'hook_event_name'>,
) {
  return (changes: Partial<Of<Name>> = {}) => ({ ...base, hook_event_name: name, ...fields, ...changes }) as Of<Name>;
}

const tool = { tool_name: 'Bash', tool_input: { command: 'make' } };
const call = { ...tool, tool_use_id: 'toolu_1' };
const subagent = { agent_id: 'a1', agent_type: 'Explore' };

export const input = {
  start: fixture('SessionStart', { source: 'startup' }),
  prompt: fixture('UserPromptSubmit', { prompt: 'Fix the build', source: 'user' }),
  before: fixture('PreToolUse', call),
  after: fixture('PostToolUse', { ...call, tool_response: { stdout: 'built', stderr: '', interrupted: false } }),
  failure: fixture('PostToolUseFailure', { ...call, error: 'Exit code 2\nmake: *** No rule to make target' }),
  permission: fixture('PermissionRequest', tool),
  denied: fixture('PermissionDenied', { ...call, reason: 'Not allowed' }),
  notification: fixture('Notification', { message: 'Claude needs you', notification_type: 'permission_prompt' }),
  stop: fixture('Stop', { stop_hook_active: false, last_assistant_message: 'It builds now.' }),
  stopFailure: fixture('StopFailure', { error: 'billing_error' }),
  interrupt: fixture('Interrupt', { source: 'user', reason: 'stop' }),
  subagentStart: fixture('SubagentStart', subagent),
  subagentStop: fixture('SubagentStop', { ...subagent, stop_hook_active: false, agent_transcript_path: '/a1.jsonl' }),
  compact: fixture('PreCompact', { trigger: 'auto', custom_instructions: null }),
  end: fixture('SessionEnd', { reason: 'prompt_input_exit' }),
};

export const usersOwnSettings: Settings = {
  model: 'opus',
  hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command: './audit.sh' }] }] },
  statusLine: { type: 'command', command: `printf '%s' "it's mine --wrap=x"`, padding: 1 },
};
