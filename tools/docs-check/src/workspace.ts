import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs'
import { mkdir, symlink } from 'node:fs/promises'
import { dirname, join, resolve } from 'node:path'

export const ROOT = resolve(import.meta.dirname, '../../..')

export interface WorkspacePackage {
  path: string
  /** Its package.json. */
  manifest: Record<string, any>
}

/** Every package in the workspace, its root included. */
export function workspacePackages(root = ROOT): WorkspacePackage[] {
  const pnpm = join(ROOT, 'node_modules/.bin/pnpm')
  const listed = execFileSync(pnpm, ['list', '--recursive', '--depth=-1', '--json'], { cwd: root, encoding: 'utf8' })
  return JSON.parse(listed).map(({ path }: { path: string }) => ({
    path,
    manifest: JSON.parse(readFileSync(join(path, 'package.json'), 'utf8')),
  }))
}

function installedIn(folder: string, scope = ''): [name: string, path: string][] {
  if (!existsSync(folder)) return []
  return readdirSync(folder)
    .filter((name) => !name.startsWith('.'))
    .flatMap((name): [string, string][] => {
      const path = join(folder, name)
      if (name.startsWith('@')) return installedIn(path, `${name}/`)
      return existsSync(path) ? [[scope + name, realpathSync(path)]] : []
    })
}

/** Lets code under `project` import any published package of ours, and any dependency of the workspace. */
export async function linkWorkspace(project: string): Promise<void> {
  const packages = workspacePackages()
  const published = packages.filter(({ manifest }) => !manifest.private)
  const dependencies = [...packages.filter(({ manifest }) => manifest.private), ...published]
    .flatMap(({ path }) => installedIn(join(path, 'node_modules')))
    .filter(([name]) => !name.startsWith('@journal/'))
  for (const [name, path] of new Map([
    ...dependencies,
    ...published.map(({ path, manifest }) => [manifest.name, path] as const),
  ])) {
    const link = join(project, 'node_modules', name)
    await mkdir(dirname(link), { recursive: true })
    await symlink(path, link)
  }
}
