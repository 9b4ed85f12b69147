import { createHash } from 'node:crypto';

/** The first characters of a SHA-256 in base64url: six bits each. */
export function shortHash(text: string, length: number): string {
  return createHash('sha256').update(text).digest('base64url').slice(0, length);
}

/** For ids that people see and type. */
export function hexHash(text: string, length: number): string {
  return createHash('sha256').update(text).digest('hex').slice(0, length);
}
