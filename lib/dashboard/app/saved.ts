// What the browser remembers. Where storage is forbidden, a choice lasts as long as the page.
type Name = 'token' | 'locale' | 'theme';

export const storageKey = (name: Name): string => `agent-guardian.${name}`;

export function saved(name: Name): string | undefined {
  try {
    return localStorage.getItem(storageKey(name)) ?? undefined;
  } catch {
    return undefined;
  }
}

export function save(name: Name, value: string | undefined): void {
  try {
    if (value === undefined) localStorage.removeItem(storageKey(name));
    else localStorage.setItem(storageKey(name), value);
  } catch {
    // The page's own state still holds it.
  }
}
