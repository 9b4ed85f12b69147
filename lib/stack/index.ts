export { AgentGuardian, type AgentGuardianProps } from './agent-guardian.js';
