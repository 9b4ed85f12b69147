import { Languages, LogOut, Moon, ShieldCheck, Sun } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useLook } from './context.js';

export function TopBar({ children, onSignOut }: { children?: ComponentChildren; onSignOut?(): void }): VNode {
  const { words, locale, theme, switchLocale, switchTheme } = useLook();
  const otherTheme = words.shell.otherTheme[theme];
  return (
    <header class="top-bar">
      <div class="top-bar-inner">
        <a class="brand" href="#/">
          <ShieldCheck />
          Agent Guardian
        </a>
        {children}
        <div class="top-bar-tools">
          <button type="button" class="quiet" lang={locale === 'en' ? 'zh-Hans' : 'en'} onClick={switchLocale}>
            <Languages />
            {locale === 'en' ? '中文' : 'English'}
          </button>
          <button type="button" class="quiet" title={otherTheme} aria-label={otherTheme} onClick={switchTheme}>
            {theme === 'light' ? <Moon /> : <Sun />}
          </button>
          {onSignOut && (
            <button
              type="button"
              class="quiet"
              title={words.shell.signOut}
              aria-label={words.shell.signOut}
              onClick={onSignOut}
            >
              <LogOut />
            </button>
          )}
        </div>
      </div>
    </header>
  );
}
