// Claude Code's hook input as the guardian's events. Events and fields that are not known here are passed over.
import type { GuardianEvent } from '../../client/types.js';

/** Only `session_id` and `hook_event_name` have been checked. The rest is trimmed and sent, and the service checks it. */
export interface HookInput {
  hook_event_name: string;
  session_id: string;
  transcript_path?: string;
  prompt_id?: string;
  agent_id?: string;
  agent_type?: string;
  source?: string;
  prompt?: string;
  tool_name?: string;
  tool_input?: unknown;
  tool_response?: unknown;
  tool_use_id?: string;
  is_interrupt?: boolean;
  error?: string;
  error_details?: string;
  reason?: string;
  message?: string;
  notification_type?: string;
  last_assistant_message?: string;
  background_tasks?: unknown[];
}

export interface Circumstances {
  attended: boolean;
  /** The last thing reported was the end of a turn. */
  hasEnded: boolean;
}

type Mapping = (input: HookInput, circumstances: Circumstances) => GuardianEvent[];

const IDLE: GuardianEvent[] = [{ type: 'state', status: 'idle' }];
const waitingFor = (task: string | undefined): GuardianEvent[] => [{ type: 'state', status: 'waiting', task }];
const fieldsOf = (value: unknown): Record<string, unknown> => Object(value);

const call = ({ tool_name: name = 'tool', tool_input: input, tool_use_id: callId }: HookInput) => ({
  name,
  input,
  callId,
});

/** Seconds. A subagent is watched in its own session, and a command may have been given a long timeout. */
function allowance({ tool_name: name, tool_input: input }: HookInput): number | undefined {
  if (name === 'Task' || name === 'Agent') return 6 * 3600;
  const seconds = Number(fieldsOf(input).timeout) / 1000;
  return seconds >= 540 ? Math.min(seconds + 60, 86_400) : undefined;
}

/** A command's output as text, which is how the service recognises a silent one. */
function outputOf(response: unknown): unknown {
  const { stdout, stderr, backgroundTaskId } = fieldsOf(response);
  return typeof stdout === 'string' && !backgroundTaskId ? [stdout, stderr].filter(Boolean).join('\n') : response;
}

const answered: Mapping = ({ last_assistant_message: text }) => [
  { type: 'message', role: 'assistant', text: text ?? '' },
  { type: 'state', status: 'done' },
];

const MAPPINGS: Record<string, Mapping> = {
  // Compaction happens in the middle of a turn.
  SessionStart: ({ source }) => (source === 'compact' ? [] : IDLE),
  UserPromptSubmit({ prompt: text = '', source = 'user', prompt_id: messageId }) {
    const working: GuardianEvent = { type: 'state', status: 'working', task: text };
    // Only a person's word lifts a pause, not a timer's.
    const isPersonal = source === 'user' || source === 'sdk';
    return isPersonal ? [{ type: 'message', role: 'user', text, messageId }, working] : [working];
  },
  PreToolUse: (input) => [
    { type: 'tool_start', ...call(input), for: allowance(input) },
    ...(input.tool_name === 'AskUserQuestion' ? waitingFor('An answer to its question') : []),
  ],
  PostToolUse: (input) => [{ type: 'tool', ...call(input), output: outputOf(input.tool_response), ok: true }],
  PostToolUseFailure: (input) =>
    input.is_interrupt ? IDLE : [{ type: 'tool', ...call(input), output: input.error, ok: false }],
  PermissionRequest: ({ tool_name: name }) =>
    name === 'AskUserQuestion' ? [] : waitingFor(`Permission to use ${name ?? 'a tool'}`),
  PermissionDenied: (input) => [{ type: 'tool', ...call(input), output: input.reason, ok: false }],
  Notification({ notification_type: type, message }, { hasEnded }) {
    if (hasEnded) return [];
    if (type === 'permission_prompt' || type === 'elicitation_dialog') return waitingFor(message);
    // Versions without an Interrupt hook show an interrupted turn only by this.
    return type === 'idle_prompt' ? IDLE : [];
  },
  Stop: answered,
  StopFailure: ({ error, error_details: details }, { attended }) => [
    { type: 'state', status: 'error', error: [error, details].filter(Boolean).join(': '), fatal: !attended },
  ],
  Interrupt: () => IDLE,
  SubagentStart: ({ agent_type: type }) => [
    { type: 'state', status: 'working', task: `Subagent ${type ?? ''}`.trim() },
  ],
  // Claude Code's own helpers, which have no type, stop without having started.
  SubagentStop: (input, circumstances) =>
    !input.agent_id || (!input.agent_type && circumstances.hasEnded) ? [] : answered(input, circumstances),
  // `idle` would end an incident about the errors that ended the session.
  SessionEnd: (_input, { hasEnded }) => (hasEnded ? [] : IDLE),
};

export const HOOK_EVENTS = Object.keys(MAPPINGS);

export const eventsOf: Mapping = (input, circumstances) =>
  HOOK_EVENTS.includes(input.hook_event_name) ? (MAPPINGS[input.hook_event_name]?.(input, circumstances) ?? []) : [];

export const endsTurn = (events: GuardianEvent[]): boolean =>
  events.some((event) => event.type === 'state' && event.status !== 'working' && event.status !== 'waiting');

/** Whether a subagent can no longer be running. It gets no SubagentStop when it is interrupted or fails. */
export function outlives(input: HookInput, subagent: string): boolean {
  const { hook_event_name: event, agent_id: within, tool_response: response, background_tasks: tasks } = input;
  const { agentId, status } = fieldsOf(response);
  if (agentId === subagent) return status === 'completed';
  if (within) return false;
  if (event === 'Stop') return !tasks?.length;
  if (event === 'SessionStart') return input.source !== 'compact';
  return ['SessionEnd', 'Interrupt', 'StopFailure'].includes(event) || Boolean(input.is_interrupt);
}
