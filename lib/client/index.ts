export { Guardian, PausedError } from './guardian.js';
export type { Filtered, GuardianEvent, GuardianOptions, Verdict } from './types.js';
