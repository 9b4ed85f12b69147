import { Argument, Command } from 'commander';
import { agentOption, command, sessionOption } from '../options.js';

const platform = (...names: string[]): Argument => new Argument('<platform>', 'the kind of agent').choices(names);
const load = (): Promise<typeof import('./integrations-run.js')> => import('./integrations-run.js');

/** bin/guardian.ts runs these itself when the platform comes first, as it does in what `install` writes. */
function calledByClaudeCode(name: string, description: string): Command {
  return new Command(name)
    .description(description)
    .addArgument(platform('claude-code'))
    .option('--agent <name>', 'the name to report under (default: claude-code)')
    .action(async () => (await import('../../integrations/claude-code/main.js')).main(name, process.argv.slice(3)));
}

export const integrationCommands = (): Command[] => [
  command('install', 'connect Claude Code or OpenClaw')
    .addArgument(platform('claude-code', 'openclaw'))
    .option('-a, --agent <name>', "the name to report under (default: the platform's)")
    .option('--project', 'Claude Code: only in this folder, in .claude/settings.local.json')
    .option('--unattended', 'Claude Code: nobody is watching, so alert on silence and on prompts too')
    .action(async (name, options) => (await load()).install(name, options)),
  command('uninstall', 'take back what install did')
    .addArgument(platform('claude-code', 'openclaw'))
    .option('--project', "Claude Code: from this folder's settings")
    .action(async (name, options) => (await load()).uninstall(name, options)),
  new Command('run')
    .description('run any program under watch')
    .usage('[options] -- <program> [arguments...]')
    .argument('<program>', 'run as it is, with no shell')
    .argument('[arguments...]')
    .addOption(agentOption("the name to report under (default: the program's)"))
    .addOption(sessionOption('give runs that overlap a session each (default: default)'))
    .option('--task <text>', 'what it is doing (default: the command line)')
    .option('--for <duration>', 'alert if it runs for longer; it is not killed')
    .option('--expect-output', "alert if it prints nothing for the agent's stallAfter")
    .option('--heartbeat <duration>', 'how often to report that it is alive', '30s')
    .passThroughOptions()
    .action(async (program, args, options) => (await load()).run(program, args, options)),
  calledByClaudeCode('hook', "answer one of Claude Code's hooks (set up by install)").option(
    '--unattended',
    'nobody is watching',
  ),
  calledByClaudeCode('statusline', "print Claude Code's status line (set up by install)").option(
    '--wrap <command>',
    'a status line to print first',
  ),
];
