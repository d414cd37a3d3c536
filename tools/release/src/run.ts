import { type ExecException, execFile } from 'node:child_process'
import { promisify } from 'node:util'

/** Gives what the command printed. Its error has that too. */
export async function run(cwd: string, command: string, args: string[], env?: NodeJS.ProcessEnv): Promise<string> {
  try {
    const options = { cwd, env: { ...process.env, DO_NOT_TRACK: '1', ...env }, maxBuffer: Infinity }
    return (await promisify(execFile)(command, args, options)).stdout
  } catch (error) {
    const { message, stdout = '', signal } = error as ExecException
    throw new Error(`${message}\n${stdout}${signal ?? ''}`)
  }
}
