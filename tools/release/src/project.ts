import { existsSync } from 'node:fs'
import { mkdir, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { run } from './run.js'
import type { Toolchain } from './toolchains.js'

/** A user's folder, in which commands run with the user's Node and npm. */
export class Project {
  readonly path: string
  readonly toolchain: Toolchain

  static async create(path: string, toolchain: Toolchain, npmrc = ''): Promise<Project> {
    const project = new Project(path, toolchain)
    await project.write('package.json', '{ "private": true, "type": "module" }')
    await project.write('.npmrc', npmrc)
    return project
  }

  constructor(path: string, toolchain: Toolchain) {
    this.path = path
    this.toolchain = toolchain
  }

  run(command: string, args: string[], env?: NodeJS.ProcessEnv): Promise<string> {
    return run(this.path, command, args, { ...this.toolchain.env, ...env })
  }

  /** Runs a command that an installed package brought. */
  exec(command: string, args: string[], env?: NodeJS.ProcessEnv): Promise<string> {
    return this.run(join(this.path, 'node_modules/.bin', command), args, env)
  }

  async install(specs: string[]): Promise<void> {
    await this.run('npm', ['install', '--no-audit', '--no-fund', ...new Set(specs)])
  }

  has(name: string): boolean {
    return existsSync(join(this.path, 'node_modules', name))
  }

  async write(file: string, text: string): Promise<void> {
    await mkdir(dirname(join(this.path, file)), { recursive: true })
    await writeFile(join(this.path, file), text)
  }
}
