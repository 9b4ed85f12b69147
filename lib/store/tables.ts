// The tables, as data: the stack and the local service both build from this.
// CloudFormation cannot change an index, so these keys are for good.

export interface KeyPart {
  name: string;
  type: 'S' | 'N';
}

export interface KeyShape {
  partition: KeyPart;
  sort: KeyPart;
}

export interface TableShape extends KeyShape {
  /** Sparse, and projecting keys only. */
  indexes: Record<string, KeyShape>;
}

const text = (name: string): KeyPart => ({ name, type: 'S' });

export const INDEXES = {
  /** Work that falls due, by job and shard. */
  due: { partition: text('dueKey'), sort: { name: 'dueAt', type: 'N' } },
  /** Lists within one agent, and agents by name. */
  agent: { partition: text('agentKey'), sort: text('agentSort') },
  /** Lists across all agents. */
  fleet: { partition: text('fleetKey'), sort: text('fleetSort') },
} satisfies Record<string, KeyShape>;

export const TABLES = {
  state: { partition: text('pk'), sort: text('sk'), indexes: INDEXES },
  tokens: { partition: text('pk'), sort: text('sk'), indexes: {} },
} satisfies Record<string, TableShape>;

export type TableNames = Record<keyof typeof TABLES, string>;

/** Epoch seconds. */
export const EXPIRY_ATTRIBUTE = 'expiresAt';
