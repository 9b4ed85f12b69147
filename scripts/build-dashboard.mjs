import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { build } from 'esbuild';

const SOURCE = 'lib/dashboard';
const OUT = 'dist/dashboard';

/** The licences of the bundled libraries, which ask to travel with their code. */
function licences({ inputs }) {
  const names = new Set(Object.keys(inputs).flatMap((path) => /node_modules\/([^/]+)/.exec(path)?.[1] ?? []));
  return [...names].map((name) => `${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, 'utf8')}`).join('\n\n');
}

export async function buildDashboard() {
  const { outputFiles, metafile } = await build({
    entryPoints: [`${SOURCE}/main.tsx`],
    outdir: OUT,
    bundle: true,
    minify: true,
    format: 'esm',
    target: ['chrome117', 'firefox124', 'safari17.4'],
    charset: 'utf8',
    legalComments: 'none',
    metafile: true,
    write: false,
    logLevel: 'warning',
  });
  const built = (extension) => outputFiles.find(({ path }) => extname(path) === extension).text;
  const assets = {
    'main.js': built('.js'),
    'main.css': built('.css'),
    'icon.svg': readFileSync(`${SOURCE}/icon.svg`, 'utf8'),
    'licences.txt': licences(metafile),
  };

  const folder = join(OUT, 'assets');
  mkdirSync(folder, { recursive: true });
  const stale = new Set(readdirSync(folder));
  let page = readFileSync(`${SOURCE}/index.html`, 'utf8');
  for (const [name, text] of Object.entries(assets)) {
    const hashed = name.replace('.', `-${createHash('sha256').update(text).digest('hex').slice(0, 12)}.`);
    writeFileSync(join(folder, hashed), text);
    stale.delete(hashed);
    page = page.replace(`"${name}"`, `"assets/${hashed}"`);
  }
  writeFileSync(join(OUT, 'index.html'), page);
  for (const name of stale) rmSync(join(folder, name));
}
