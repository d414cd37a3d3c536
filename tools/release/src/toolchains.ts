import { existsSync } from 'node:fs'
import { mkdir, realpath, symlink } from 'node:fs/promises'
import { delimiter, dirname, join } from 'node:path'
import { findPackage, findProgram } from '@journal/testkit'

const NPM = 'npm@12.2.3'

/** A version of Node, and the variables with which commands find it and its npm. */
export interface Toolchain {
  readonly node: string
  readonly env: NodeJS.ProcessEnv
}

/** The Node that runs the rehearsal. */
export const OWN: Toolchain = { node: process.execPath, env: {} }

/** Node 24 with npm 12, which runs no install script unless it is told to. */
export async function currentToolchain(bin: string): Promise<Toolchain> {
  const node: string = await findProgram('node24')
  await mkdir(bin)
  await symlink(node, join(bin, 'node'))
  await symlink(join(await findPackage(NPM), 'bin/npm-cli.js'), join(bin, 'npm'))
  return { node, env: { PATH: bin + delimiter + process.env.PATH } }
}

/** Node 20 with the npm that it came with. */
export async function oldestToolchain(): Promise<Toolchain> {
  const node = await realpath(await findProgram('node20'))
  const prefix = join(node, '../..')
  // Without its own headers at hand, node-gyp downloads them.
  const headers = existsSync(join(prefix, 'include/node')) && { npm_config_nodedir: prefix }
  return { node, env: { PATH: dirname(node) + delimiter + process.env.PATH, ...headers } }
}
