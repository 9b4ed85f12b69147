const MOST_ENTRIES = 1000;

/** A map that forgets its oldest entry when full, for what a long-lived process keeps about each session. */
export class Recent<Value> extends Map<string, Value> {
  override set(key: string, value: Value): this {
    this.delete(key);
    if (this.size >= MOST_ENTRIES) this.delete(this.keys().next().value ?? '');
    return super.set(key, value);
  }
}
