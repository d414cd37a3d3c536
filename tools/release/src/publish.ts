// Publishes every package whose version the registry lacks, and tags them. Build first.
import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { parseArgs } from 'node:util'
import { ROOT } from '@journal/docs-check'
import { publishedPackages } from './packages.js'
import { PNPM } from './release-copy.js'

const { provenance } = parseArgs({ options: { provenance: { type: 'boolean' } } }).values
const pnpm = (...args: string[]) => execFileSync(PNPM, args, { cwd: ROOT, stdio: 'inherit' })

/** npm accepts provenance only for a package that names the repository that built it. */
function nameRepository({ GITHUB_SERVER_URL, GITHUB_REPOSITORY }: NodeJS.ProcessEnv): void {
  if (!GITHUB_REPOSITORY) throw new Error('Provenance needs GitHub Actions. Elsewhere, leave out --provenance.')
  const url = `git+${GITHUB_SERVER_URL}/${GITHUB_REPOSITORY}.git`
  for (const { path, manifest } of publishedPackages()) {
    const repository = { type: 'git', url, directory: relative(ROOT, path) }
    writeFileSync(join(path, 'package.json'), `${JSON.stringify({ ...manifest, repository }, null, 2)}\n`)
  }
}

if (provenance) nameRepository(process.env)
// Each package's prepack would only build again what is built.
const flags = ['--recursive', '--access=public', '--no-git-checks', '--ignore-scripts']
pnpm('publish', ...flags, ...(provenance ? ['--provenance'] : []))
pnpm('exec', 'changeset', 'tag')
