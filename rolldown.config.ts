// Node takes about half a millisecond to load a module, however small. So a package with many also ships them joined,
// under the `node` condition of its exports. A browser's bundle takes the separate ones, and leaves out what is not used.
import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { defineConfig } from 'rolldown'

const { exports }: { exports: Record<string, { node?: string; default: string }> } = JSON.parse(
  readFileSync('package.json', 'utf8'),
)
const entries = Object.values(exports).flatMap((entry) => (entry.node ? [[basename(entry.node), entry.default]] : []))

export default defineConfig({
  input: Object.fromEntries(entries),
  platform: 'node',
  external: /^(@|[\w-]+($|\/)|node:)/,
  output: {
    dir: 'dist/node',
    cleanDir: true,
    entryFileNames: '[name]',
    chunkFileNames: 'shared-[hash].js',
    comments: { jsdoc: false },
  },
})
