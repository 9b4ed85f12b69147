import { Search } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { linkTo } from '../app/address.js';
import { useLook } from '../app/context.js';

const TYPING_PAUSE = 200;
const LONGEST_NAME = 200;

/** The search lives in the address, so that Back returns to it. */
export function SearchBox({ prefix }: { prefix: string }): VNode {
  const { words } = useLook();
  const field = useRef<HTMLInputElement>(null);
  const timer = useRef<number | undefined>(undefined);
  const sent = useRef<string | undefined>(undefined);

  useEffect(() => {
    // An address that came from this field may already be behind what is typed in it.
    if (field.current && prefix !== sent.current) field.current.value = prefix;
    sent.current = undefined;
  }, [prefix]);

  useEffect(() => {
    function focusOnSlash(event: KeyboardEvent): void {
      if (event.key !== '/' || event.ctrlKey || event.metaKey || event.target === field.current) return;
      event.preventDefault();
      field.current?.focus();
    }
    document.addEventListener('keydown', focusOnSlash);
    return () => {
      document.removeEventListener('keydown', focusOnSlash);
      clearTimeout(timer.current);
    };
  }, []);

  function searchSoon(): void {
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => {
      sent.current = field.current?.value.trim();
      location.replace(linkTo('/', { q: sent.current }));
    }, TYPING_PAUSE);
  }

  return (
    <label class="search">
      <Search />
      <input
        ref={field}
        type="search"
        aria-label={words.fleet.search}
        placeholder={words.fleet.search}
        aria-keyshortcuts="/"
        maxLength={LONGEST_NAME}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={searchSoon}
      />
    </label>
  );
}
