import { execFile } from 'node:child_process'
import { promisify } from 'node:util'

export async function run(cwd, command, args, env) {
  try {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: Infinity }
    return (await promisify(execFile)(command, args, options)).stdout
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout ?? ''}`)
  }
}
