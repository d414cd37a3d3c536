// Builds the inspector's page into dist, with the licences of the libraries that are bundled into it.
import { cp, readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build } from 'rolldown'

const page = fileURLToPath(new URL('.', import.meta.url))
const assets = join(page, '../dist/inspector/assets')
const STYLES = ['theme', 'layout', 'sidebar', 'transcript', 'events', 'timeline']

const { output } = await build({
  input: join(page, 'main.tsx'),
  tsconfig: join(page, 'tsconfig.json'),
  platform: 'browser',
  output: { file: join(assets, 'page.js'), minify: true },
})
for (const name of ['index.html', 'icon.svg']) await cp(join(page, name), join(assets, name))
const styles = await Promise.all(STYLES.map((name) => readFile(join(page, `styles/${name}.css`), 'utf8')))
await writeFile(join(assets, 'page.css'), styles.join('\n'))

const rootOf = (id) => id.replaceAll('\\', '/').match(/^.*\/node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []
const licences = [...new Set(output[0].moduleIds.flatMap(rootOf))].map(async (root) => {
  return `${root.split('/node_modules/').at(-1)}\n\n${await readFile(join(root, 'LICENSE'), 'utf8')}`
})
await writeFile(join(assets, 'licences.txt'), (await Promise.all(licences)).join('\n\n'))
