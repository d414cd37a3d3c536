import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { fileURLToPath } from 'node:url'

export const MAIN = fileURLToPath(new URL('../dist/main.js', import.meta.url))

/** Starts the command. `stdout` and `stderr` grow as it prints, and `done` gives them with its exit code. */
export function start(args, { main = MAIN, node = [], input, ...options } = {}) {
  const child = spawn(process.execPath, [...node, main, ...args], options)
  const running = { child, stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr'])
    child[name]?.setEncoding('utf8').on('data', (text) => (running[name] += text))
  child.stdin.end(input)
  const done = once(child, 'close').then(([code]) => ({ code, stdout: running.stdout, stderr: running.stderr }))
  return Object.assign(running, { done })
}

/** The last argument may be the options of `start`. */
export async function startInspector(...args) {
  const options = typeof args.at(-1) === 'object' ? args.pop() : undefined
  const { child, done } = start(['inspect', ...args, '--json'], options)
  const failed = done.then(({ stderr }) => Promise.reject(new Error(stderr)))
  const [line] = await Promise.race([once(child.stdout, 'data'), failed])
  const stop = () => {
    child.kill()
    return done
  }
  return { url: JSON.parse(line).url, stop }
}
