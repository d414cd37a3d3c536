import { existsSync } from 'node:fs'
import { appendFile, cp, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { ROOT } from '@journal/docs-check'
import type { Registry } from './registry.js'
import { run } from './run.js'

export const PNPM = join(ROOT, 'node_modules/.bin/pnpm')

async function commitAll(copy: string, message: string): Promise<void> {
  const settings = ['user.name=rehearsal', 'user.email=rehearsal@localhost', 'commit.gpgsign=false']
  for (const setting of settings) await run(copy, 'git', ['config', ...setting.split('=')])
  await run(copy, 'git', ['add', '--all'])
  await run(copy, 'git', ['commit', '--quiet', '--no-verify', '--message', message])
}

/** Makes a new repository of the working tree, with no remote, and takes it to the next version. */
export async function prepareCopy(copy: string): Promise<void> {
  const files = await run(ROOT, 'git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'])
  for (const file of files.split('\0')) {
    if (file && existsSync(join(ROOT, file))) await cp(join(ROOT, file), join(copy, file))
  }
  await writeFile(join(copy, '.changeset/rehearsal.md'), "---\n'@journal/core': patch\n---\n\nRehearsal.\n")
  await run(copy, 'git', ['init', '--quiet', '--initial-branch=main'])
  await commitAll(copy, 'Copy the working tree')
  await run(copy, PNPM, ['install', '--frozen-lockfile'])
  await run(copy, PNPM, ['run', 'release:version'])
  await commitAll(copy, 'Version the packages')
}

/** Runs the very script that the workflow publishes with. */
export async function publishCopy(copy: string, registry: Registry): Promise<void> {
  await appendFile(join(copy, '.npmrc'), `\nregistry=${registry.url}\n${registry.npmrc}`)
  const env = { npm_config_registry: registry.url, pnpm_config_registry: registry.url, TURBO_TELEMETRY_DISABLED: '1' }
  const target = (await run(copy, PNPM, ['config', 'get', '@journal:registry'], env)).trim()
  if (target !== registry.url) throw new Error(`Your settings send @journal to ${target}. Nothing was published.`)
  await run(copy, PNPM, ['run', 'release:publish'], env)
}
