import { ChevronLeft, ChevronRight } from 'lucide-preact';
import type { VNode } from 'preact';
import { type Address, linkTo } from '../app/address.js';
import { useLook } from '../app/context.js';

// A cursor leads only forwards, so the way back is remembered. After a reload it is to the first page.
const cursorBefore = new Map<string, string | undefined>();

export function Pager({ path, query, next }: Address & { next: string | null }): VNode | null {
  const { words } = useLook();
  const { cursor } = query;
  if (!cursor && !next) return null;
  function turn(): void {
    if (next && next !== cursor) cursorBefore.set(next, cursor);
    scrollTo(0, 0);
  }
  return (
    <div class="pager">
      {cursor && (
        <a class="button" href={linkTo(path, { ...query, cursor: cursorBefore.get(cursor) })} onClick={turn}>
          <ChevronLeft />
          {cursorBefore.has(cursor) ? words.pager.previous : words.pager.first}
        </a>
      )}
      {next && (
        <a class="button" href={linkTo(path, { ...query, cursor: next })} onClick={turn}>
          {words.pager.next}
          <ChevronRight />
        </a>
      )}
    </div>
  );
}
