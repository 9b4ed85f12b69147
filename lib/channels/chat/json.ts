// Platforms add and drop fields freely, so their bodies are read field by field and never refused for their shape.

/** The value at a dotted path. */
export function valueAt(json: unknown, path: string): unknown {
  return path.split('.').reduce((value, key) => (value as Record<string, unknown> | null | undefined)?.[key], json);
}

/** Text or a number at a dotted path, as text. Empty text counts as missing. */
export function textAt(json: unknown, path: string): string | undefined {
  const value = valueAt(json, path);
  return typeof value === 'number' || (typeof value === 'string' && value !== '') ? String(value) : undefined;
}

/** A number, or its digits, at a dotted path, times `unit`. */
export function numberAt(json: unknown, path: string, unit = 1): number | undefined {
  const value = Number(textAt(json, path));
  return Number.isFinite(value) ? value * unit : undefined;
}

export function listAt(json: unknown, path: string): unknown[] {
  const value = valueAt(json, path);
  return Array.isArray(value) ? value : [];
}
